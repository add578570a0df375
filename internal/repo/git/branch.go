package git

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
)

// RemoteBranch is what the clone knows of a branch of a remote.
type RemoteBranch struct {
	// Ref is its full name, and Name the usual one. For origin/HEAD, Name is that of the branch that it points to.
	Ref, Name      string
	remote, branch string
}

// RemoteBranches has those of origin first, and then those of upstream.
type RemoteBranches []RemoteBranch

// RemoteBranches returns all that the clone has fetched.
func (w *WorkTree) RemoteBranches() (RemoteBranches, error) {
	const prefix = "refs/remotes/"
	list, err := output(w.command("for-each-ref", "--format=%(refname) %(symref)", prefix))
	var all RemoteBranches
	for line := range strings.Lines(list) {
		ref, target, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		remote, branch, _ := strings.Cut(strings.TrimPrefix(ref, prefix), "/")
		all = append(all, RemoteBranch{ref, strings.TrimPrefix(cmp.Or(target, ref), prefix), remote, branch})
	}
	rank := func(b RemoteBranch) int { return slices.Index([]string{"upstream", "origin"}, b.remote) }
	slices.SortStableFunc(all, func(a, b RemoteBranch) int { return rank(b) - rank(a) })
	return all, err
}

// Find returns the first of some branches, on the first remote that has any of them.
func (all RemoteBranches) Find(branches ...string) (found RemoteBranch, exists bool) {
	for _, next := range all {
		at := slices.Index(branches, next.branch)
		isBetter := !exists || next.remote == found.remote && at < slices.Index(branches, found.branch)
		if at >= 0 && isBetter {
			found, exists = next, true
		}
	}
	return found, exists
}

// IsHollow reports whether .git is a folder with no repository in it, which some tools make to mark a project's top.
func (w *WorkTree) IsHollow() bool {
	entries, err := os.ReadDir(filepath.Join(w.top, ".git"))
	return err == nil && !slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == "HEAD" })
}

// HasBranches reports whether there is any local branch.
func (w *WorkTree) HasBranches() bool {
	first, _ := output(w.command("for-each-ref", "--count=1", "refs/heads/"))
	return first != ""
}

// HowToFetch returns a sentence, less its full stop, with the command that brings a branch and the history up to it.
func (w *WorkTree) HowToFetch(branch string) string {
	remote := "origin"
	if list, _ := output(w.command("remote")); list != "" && !slices.Contains(strings.Fields(list), remote) {
		remote = strings.Fields(list)[0]
	}
	// A branch's name may hold a dollar or a semicolon.
	refspec := fmt.Sprintf("+refs/heads/%s:refs/remotes/%s/%[1]s", branch, remote)
	what := shellescape.QuoteCommand([]string{remote, refspec})
	if w.IsShallow() {
		return "Run git fetch --unshallow " + what + orFetchDepth
	}
	return "Run git fetch " + what
}
