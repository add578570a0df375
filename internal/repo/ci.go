package repo

import (
	"cmp"
	"encoding/json"
	"os"
	"strings"
)

// pipeline is what a CI system says of the run. All of it is empty elsewhere.
//
// The variables are those of:
//   - https://docs.github.com/en/actions/reference/workflows-and-actions/variables
//   - https://docs.gitlab.com/ci/variables/predefined_variables/
//   - https://www.runatlantis.io/docs/custom-workflows
//   - https://support.atlassian.com/bitbucket-cloud/docs/variables-and-secrets/
type pipeline struct {
	// target is the branch that a pull request is to be merged into. targetCommit stands in for it in a clone that has
	// the history and not the branch, as GitLab's have.
	target, targetCommit string
	// proposed is the last commit of a pull request, when the job is of a kind that checks out the target instead.
	proposed string
	// trunk is the repository's default branch.
	trunk string
	// replaced is the commit that the trunk was at before this push to it.
	replaced string
	// inFork is set when the job runs in the fork that a pull request comes from.
	inFork bool
	// forkHead is the last commit of a pull request from a fork, on a system that clones either repository.
	forkHead string
}

// clonesFork reports whether origin is the fork that a pull request comes from, given the commit that is checked out.
// A fork's branch of the target's name is not applied, and may be the pull request itself.
func (p pipeline) clonesFork(tip string) bool {
	// Atlantis clones the target only to merge into it, which makes a new commit. It may abbreviate the head.
	return p.inFork || p.forkHead != "" && strings.HasPrefix(tip, p.forkHead)
}

func readPipeline() pipeline {
	p := readGitHubEvent()
	p.target = cmp.Or(os.Getenv("GITHUB_BASE_REF"), p.target, os.Getenv("CI_MERGE_REQUEST_TARGET_BRANCH_NAME"),
		os.Getenv("BASE_BRANCH_NAME"), os.Getenv("BITBUCKET_PR_DESTINATION_BRANCH"))
	p.targetCommit = cmp.Or(p.targetCommit,
		os.Getenv("CI_MERGE_REQUEST_TARGET_BRANCH_SHA"), os.Getenv("CI_MERGE_REQUEST_DIFF_BASE_SHA"))
	if trunk := os.Getenv("CI_DEFAULT_BRANCH"); trunk != "" {
		p.trunk = trunk
		if os.Getenv("CI_COMMIT_BRANCH") == trunk {
			p.replaced = os.Getenv("CI_COMMIT_BEFORE_SHA")
		}
	}
	p.inFork = differ("CI_PROJECT_ID", "CI_MERGE_REQUEST_PROJECT_ID")
	if differ("HEAD_REPO_OWNER", "BASE_REPO_OWNER") || differ("HEAD_REPO_NAME", "BASE_REPO_NAME") {
		p.forkHead = os.Getenv("HEAD_COMMIT")
	}
	// All zeros stand for no commit, as for a new branch.
	if strings.Trim(p.replaced, "0") == "" {
		p.replaced = ""
	}
	return p
}

// differ reports whether two environment variables are both set, to different values.
func differ(a, b string) bool {
	first, second := os.Getenv(a), os.Getenv(b)
	return first != "" && second != "" && first != second
}

func readGitHubEvent() pipeline {
	var event struct {
		Ref, Before string
		Repository  struct {
			DefaultBranch string `json:"default_branch"`
		}
		PullRequest struct {
			Base, Head struct{ SHA string }
		} `json:"pull_request"`
		MergeGroup struct {
			BaseRef string `json:"base_ref"`
			BaseSHA string `json:"base_sha"`
		} `json:"merge_group"`
	}
	// A container may be given the variable and not the file. The other ways to a base remain.
	text, err := os.ReadFile(os.Getenv("GITHUB_EVENT_PATH"))
	if err != nil || json.Unmarshal(text, &event) != nil {
		return pipeline{}
	}
	const branches = "refs/heads/"
	p := pipeline{
		target:       strings.TrimPrefix(event.MergeGroup.BaseRef, branches),
		targetCommit: cmp.Or(event.MergeGroup.BaseSHA, event.PullRequest.Base.SHA),
		trunk:        event.Repository.DefaultBranch,
	}
	switch name := os.Getenv("GITHUB_EVENT_NAME"); {
	case name == "pull_request_target":
		p.proposed = event.PullRequest.Head.SHA
	case name == "push" && event.Ref == branches+p.trunk:
		p.replaced = event.Before
	}
	return p
}
