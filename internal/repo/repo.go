// Package repo answers what a repository holds around a module: which modules some paths concern, which environments
// each is applied in, and what it all was at the base revision.
package repo

import (
	"io/fs"
	"path"
	"strings"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/memo"
	"tflint-ruleset-lifecycle/internal/repo/git"
)

// Repo is the disk as seen from one folder, for one run. It remembers what it has read, is safe for concurrent use, and
// must be closed.
//
// Its methods take and give names as Files does. Inside the package, a "place" is a path in Files.FS with no links in
// it, so that each file has just one.
type Repo struct {
	Files config.Files

	assumed *Base
	atHand  *atHand
	// fetcher is nil until Fetch.
	fetcher *fetcher

	pushed    pushed
	indexes   memo.Shared[string, *index]
	leads     memo.Shared[string, leads]
	called    memo.Shared[string, []string]
	workTrees memo.Shared[string, *git.WorkTree]
	bases     memo.Shared[baseKey, baseResult]

	edits         memo.Shared[*Base, []string]
	editedModules memo.Shared[*Base, []Module]
}

// Open returns the repository as seen from a folder, or from the current one if here is "".
func Open(here string) (*Repo, error) {
	files, err := config.OnDisk(here)
	return New(files), err
}

// New returns the repository in a file system.
func New(files config.Files) *Repo {
	r := &Repo{Files: files}
	r.Files.Tracker = &tracker{repo: r}
	r.atHand = newAtHand(r)
	r.Files.FS = r.atHand.history
	r.Files.Packages = r.atHand
	r.Files.Evaluator = lang.Evaluator{}
	return r
}

// Close ends the processes that read git.
func (r *Repo) Close() {
	for _, workTree := range r.workTrees.All {
		workTree.Close()
	}
}

// Name returns the one name of a file or folder, with no links in it.
func (r *Repo) Name(name string) string {
	// A loop of links keeps its name, and reading it says what is wrong.
	resolved, _ := r.Files.Resolve(name)
	return resolved
}

func (r *Repo) place(name string) string { return r.Files.Locate(r.Name(name)) }

func (r *Repo) here() string { return r.Files.Locate(".") }

// gitTop returns the top of the git work tree around a place, if there is one.
func (r *Repo) gitTop(place string) (string, bool) {
	for ; ; place = path.Dir(place) {
		if _, err := fs.Lstat(r.Files.FS, path.Join(place, ".git")); err == nil {
			return place, true
		}
		if place == "." {
			return "", false
		}
	}
}

// top returns the tree in which to look for the users of a folder: the git work tree around it, else the current
// folder if it is in that, else itself. A submodule is a part of the work tree that the run started in.
func (r *Repo) top(dir string) string {
	if top, found := r.gitTop(r.here()); found && contains(top, dir) {
		return top
	}
	if top, found := r.gitTop(dir); found {
		return top
	}
	if contains(r.here(), dir) {
		return r.here()
	}
	return dir
}

func (r *Repo) workTree(top string) *git.WorkTree {
	return r.workTrees.Get(top, func() *git.WorkTree { return git.Open(r.Files.Absolute(r.Files.Name(top))) })
}

// contains reports whether a place is a folder, or lies below it.
func contains(dir, place string) bool {
	rest, hasPrefix := strings.CutPrefix(place, dir)
	return dir == "." || hasPrefix && (rest == "" || rest[0] == '/')
}
