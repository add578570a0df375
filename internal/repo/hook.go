package repo

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"strings"

	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/repo/git"
)

// pre-commit sets these for a push, and for "pre-commit run --from-ref".
const fromRef, toRef = "PRE_COMMIT_FROM_REF", "PRE_COMMIT_TO_REF"

// isPush reports whether pre-commit is running the hooks of a push.
func isPush() bool { return os.Getenv("PRE_COMMIT_REMOTE_NAME") != "" }

// pushed is the commit that Files shows in place of a work tree.
type pushed struct {
	top    string
	commit git.ID
}

// in returns the commit that is shown for a work tree, or "" if that is seen as it is.
func (p pushed) in(top string) git.ID {
	if p.top != top {
		return ""
	}
	return p.commit
}

// tipIn names the last commit of what is being judged in a work tree.
func (r *Repo) tipIn(top string) string { return cmp.Or(string(r.pushed.in(top)), "HEAD") }

// Hook says how a hook was run.
type Hook struct {
	// Named are the files that it was given.
	Named []string
	// Fixes is set when it wants to write to the files, so that what it reads must be what is saved.
	Fixes bool
}

// SeeAsHook makes Files show the commit or push at hand in place of the work tree, so that a file which git was never
// given cannot make it pass. Ignored files stay, as they do in the base. It must be called before all else, and reports
// whether each file that Files shows is as it is saved.
func (r *Repo) SeeAsHook(hook Hook) (asSaved bool, err error) {
	top, inGit := r.gitTop(r.here())
	if !inGit {
		return true, nil
	}
	workTree := r.workTree(top)
	if commit, err := r.pushedOtherThanIndex(workTree); err != nil {
		return false, err
	} else if commit != "" {
		r.pushed = pushed{top, commit}
		r.Files.FS = workTree.At(commit, r.Files.FS, top, r.workTree)
		return false, nil
	}
	index, err := workTree.Index(r.Files.FS, top, r.workTree)
	if err != nil {
		return false, err
	}
	// git names the index to the hooks of a commit. Whoever runs one by hand, as with --all-files, means what they see.
	if asSaved = hook.Fixes || os.Getenv("GIT_INDEX_FILE") == ""; asSaved {
		index.AsSaved(r.filesWithin(top, hook.Named))
	}
	r.Files.FS = index
	return asSaved, nil
}

// filesWithin names from a folder those of some names that are files below it.
func (r *Repo) filesWithin(dir string, names []string) []string {
	var within []string
	for _, name := range names {
		if info, err := r.Files.Stat(name); err == nil && !info.IsDir() && contains(dir, r.place(name)) {
			within = append(within, strings.TrimPrefix(r.place(name), dir+"/"))
		}
	}
	return within
}

// pushedOtherThanIndex returns the commit that is being pushed, unless the index has just that.
func (r *Repo) pushedOtherThanIndex(workTree *git.WorkTree) (git.ID, error) {
	if !isPush() {
		return "", nil
	}
	commit, err := lastAtHand(workTree)
	if err != nil {
		return "", err
	}
	head, _ := workTree.Commit("HEAD")
	if staged, err := workTree.Staged(); err != nil || commit == head && len(staged) == 0 {
		return "", err
	}
	return commit, nil
}

// lastAtHand returns the last of the commits that pre-commit is running for.
func lastAtHand(workTree *git.WorkTree) (git.ID, error) {
	// For the push of a whole history, it names only the branch.
	to, err := workTree.Commit(cmp.Or(os.Getenv(toRef), os.Getenv("PRE_COMMIT_LOCAL_BRANCH"), "HEAD"))
	if to == "" {
		return "", errors.Join(fmt.Errorf("$%s names no commit", toRef), err)
	}
	return to, nil
}

// Committed returns the files that the commit or push at hand adds, edits or deletes. pre-commit tells a hook only of
// those that still exist and that the hook's pattern matches. Outside git there are none.
func (r *Repo) Committed() ([]string, error) {
	top, inGit := r.gitTop(r.here())
	if !inGit {
		return nil, nil
	}
	names, err := r.committedIn(top)
	return r.namesIn(top, names), err
}

// namesIn turns paths that start from a place into names.
func (r *Repo) namesIn(top string, paths []string) []string {
	return lists.Map(paths, func(name string) string { return r.Files.Name(path.Join(top, name)) })
}

func (r *Repo) committedIn(top string) ([]string, error) {
	workTree := r.workTree(top)
	if os.Getenv(fromRef) == "" {
		return workTree.Staged()
	}
	to, err := lastAtHand(workTree)
	if err != nil {
		return nil, err
	}
	from, err := workTree.MergeBase(os.Getenv(fromRef), string(to))
	if err != nil {
		return nil, unreadableBase(os.Getenv(fromRef), err)
	}
	return workTree.Between(from, to)
}
