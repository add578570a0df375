package repo

// Which revision is applied is written down nowhere, and a wrong guess passes in silence: compared with HEAD, a branch
// whose edits are all committed has no change at all. So the automatic base is the first of these that applies, and if
// that one cannot be had, the answer is an error and never the next best:
//
//  1. The target branch of the pull request that CI is running for.
//  2. For a push to the trunk in CI, the commit that the push replaced.
//  3. The revision of "pre-commit run --from-ref".
//  4. The trunk of a remote.
//  5. Before anything has been pushed, the local trunk, or else HEAD.

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/repo/git"
)

// Applied is the commit that is taken to be applied.
type Applied struct {
	// Name is what a person calls it, such as origin/main.
	Name string `json:"name"`
	// Commit is its full ID.
	Commit string `json:"commit"`
	// Unpushed is set when it was taken for want of any remote branch. Nothing may have been applied yet.
	Unpushed bool `json:"-"`
}

// Short returns the start of the commit's ID.
func (a Applied) Short() string { return fmt.Sprintf("%.7s", a.Commit) }

// trunkNames are what a trunk is called when nothing says.
var trunkNames = []string{"main", "master"}

// baseFinder finds the base in one work tree.
type baseFinder struct {
	*git.WorkTree
	// tip names the last commit of what is being judged.
	tip string
	// ci and fromRef are empty in a work tree that the run is not about.
	ci      pipeline
	fromRef string
}

// findBase returns nothing when the revision is AutoBase and there is no commit yet. Its errors say what to do.
func (r *Repo) findBase(revision, top string) (Applied, error) {
	f := baseFinder{WorkTree: r.workTree(top), tip: r.tipIn(top)}
	if revision != AutoBase {
		return f.partedFrom(revision, revision)
	}
	if started, inGit := r.gitTop(r.here()); !inGit || started == top {
		f.ci = readPipeline()
		// For a push it is the branch's last push, which has not been applied.
		if !isPush() {
			f.fromRef = os.Getenv(fromRef)
		}
	}
	return f.automatic()
}

func (f baseFinder) automatic() (Applied, error) {
	if f.IsHollow() {
		return Applied{}, nil
	}
	tip, err := f.Commit(f.tip)
	if tip == "" {
		return Applied{}, unreadableBase(AutoBase, err)
	}
	remotes, err := f.RemoteBranches()
	switch {
	case err != nil:
		return Applied{}, unreadableBase(AutoBase, err)
	case f.ci.target != "":
		return f.target(remotes, f.ci.clonesFork(string(tip)))
	case f.ci.replaced != "":
		return f.replaced()
	case f.fromRef != "":
		return f.partedFrom(f.fromRef, f.fromRef)
	}
	return f.trunk(remotes)
}

func unreadableBase(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot read the base %q: %w", name, err)
}

// partedFrom returns the last commit that is shared with a revision, under a name.
func (f baseFinder) partedFrom(name, revision string) (Applied, error) {
	commit, err := f.MergeBase(revision, f.tip)
	return Applied{Name: name, Commit: string(commit)}, unreadableBase(name, err)
}

func (f baseFinder) unpushed(name, revision string) (Applied, error) {
	applied, err := f.partedFrom(name, revision)
	applied.Unpushed = true
	return applied, err
}

func (f baseFinder) has(revision string) bool {
	// A git that fails has done so already, when it was asked for the tip.
	commit, _ := f.Commit(revision)
	return commit != ""
}

func (f baseFinder) target(remotes git.RemoteBranches, originIsFork bool) (Applied, error) {
	if proposed := f.ci.proposed; proposed != "" {
		if shared, _ := f.MergeBase(proposed, f.tip); string(shared) != proposed {
			return Applied{}, fmt.Errorf("this checkout lacks the pull request's commit %.7s, as that of a "+
				"pull_request_target job does. Run the check on the pull_request event", proposed)
		}
	}
	if originIsFork {
		remotes = lists.Without(remotes, func(branch git.RemoteBranch) bool {
			return strings.HasPrefix(branch.Ref, "refs/remotes/origin/")
		})
	}
	if branch, found := remotes.Find(f.ci.target); found {
		return f.partedFrom(branch.Name, branch.Ref)
	}
	if f.ci.targetCommit != "" && f.has(f.ci.targetCommit) {
		return f.partedFrom(f.ci.target, f.ci.targetCommit)
	}
	err := fmt.Errorf("this clone lacks that branch. %s", f.HowToFetch(f.ci.target))
	if originIsFork {
		err = errors.New("this is a clone of the fork, whose branches are not applied. Fetch the target's repository " +
			"as the remote upstream, or on Atlantis use --checkout-strategy=merge")
	}
	return Applied{}, unreadableBase(f.ci.target, err)
}

// replaced takes no merge base: after a forced push, what is applied is the commit that was thrown away.
func (f baseFinder) replaced() (Applied, error) {
	name := f.ci.trunk + " before the push"
	commit, err := f.Commit(f.ci.replaced)
	if err == nil && commit == "" {
		err = fmt.Errorf("this clone lacks that commit. Run git fetch origin %s", shellescape.Quote(f.ci.replaced))
	}
	return Applied{Name: name, Commit: string(commit)}, unreadableBase(name, err)
}

func (f baseFinder) trunk(remotes git.RemoteBranches) (Applied, error) {
	names := append([]string{"HEAD"}, trunkNames...)
	if f.ci.trunk != "" {
		names = []string{f.ci.trunk}
	}
	if branch, found := remotes.Find(names...); found {
		return f.partedFrom(branch.Name, branch.Ref)
	}
	isPartOfAClone := len(remotes) > 0 || f.IsShallow()
	if !isPartOfAClone {
		if at := slices.IndexFunc(trunkNames, func(name string) bool { return f.has("refs/heads/" + name) }); at >= 0 {
			return f.unpushed(trunkNames[at], "refs/heads/"+trunkNames[at])
		}
		// A checkout of one fetched commit has no branch at all.
		if f.HasBranches() {
			return f.unpushed("HEAD", "HEAD")
		}
	}
	cure := f.HowToFetch(cmp.Or(f.ci.trunk, trunkNames[0]))
	return Applied{}, errors.New("cannot find the base: this clone does not have the branch that is applied. " + cure +
		". If that branch has another name, give it with --base, or run git remote set-head origin --auto")
}
