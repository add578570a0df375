package repo

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/repo/git"
)

// Besides a revision, a base may be given as one of these.
const (
	// AutoBase is found as find_base.go says. So is "".
	AutoBase = "auto"
	// NoBase turns the comparison off.
	NoBase = "none"
)

// Base is the revision that is taken to be applied. It is safe for concurrent use.
type Base struct {
	Applied
	// Files is the disk as it would be with that revision checked out.
	Files config.Files

	repo     *Repo
	top      string
	revision Revision
	// commit is the same revision, or nil for one that does not come from git.
	commit *git.Revision
	// isStep is set for a commit that only serves to explain a finding.
	isStep bool
	// deleted has the names of the files that have gone since.
	deleted func() ([]string, error)
	// vacated has the modules whose folders hold none any more, and followed the new folder of each that has moved.
	vacated  func() []*config.Tree
	followed sync.Map
}

// Revision is what it takes to compare a revision with the disk, whose names it has. See git.Revision.
type Revision interface {
	fs.FS
	Has(name string, content []byte) bool
	Tracked(dir string) ([]fs.DirEntry, error)
	IsOnDisk(name string) bool
}

// Assume makes a revision the base of every module, without asking git. Such a base has no history: it serves to
// inspect a module, and knows of no commit since, and of no module that has moved or gone.
func (r *Repo) Assume(name string, revision Revision) {
	r.assumed = &Base{Applied: Applied{Name: name}, Files: r.Files, repo: r, top: ".", revision: revision}
	r.assumed.Files.FS = revision
	r.assumed.Files.EditedSince = r.assumed.patternDiffers
	r.assumed.deleted = func() ([]string, error) { return nil, nil }
	r.assumed.vacated = func() []*config.Tree { return nil }
}

type baseKey struct{ revision, top string }

type baseResult struct {
	base *Base
	err  error
}

// Base returns the base for the module in a folder: the last commit that its work tree shares with a revision. It is
// nil with NoBase, and with AutoBase outside git or before the first commit. An error says how to get the base.
func (r *Repo) Base(revision, dir string) (*Base, error) {
	if revision == NoBase {
		return nil, nil
	}
	if r.assumed != nil {
		return r.assumed, nil
	}
	revision = cmp.Or(revision, AutoBase)
	top, inGit := r.gitTop(r.place(dir))
	switch {
	case inGit:
		result := r.baseIn(revision, top)
		return result.base, result.err
	case revision == AutoBase:
		return nil, nil
	}
	return nil, unreadableBase(revision, fmt.Errorf("%s is not in a git work tree. Set the base to %q", dir, NoBase))
}

func (r *Repo) baseIn(revision, top string) baseResult {
	// In a submodule, the base of the work tree that the run started in says which commit was applied.
	if outer, _ := r.gitTop(r.here()); outer != "" && outer != top && contains(outer, top) {
		if result := r.baseIn(revision, outer); result.base != nil && result.base.commit.IsSubmodule(top) {
			return result
		}
	}
	return r.bases.Get(baseKey{revision, top}, func() baseResult {
		applied, err := r.findBase(revision, top)
		if applied.Commit == "" {
			return baseResult{err: err}
		}
		return baseResult{base: r.newBase(applied, top)}
	})
}

func (r *Repo) newBase(applied Applied, top string) *Base {
	base := &Base{Applied: applied, Files: r.Files, repo: r, top: top}
	base.commit = r.workTree(top).At(git.ID(applied.Commit), r.Files.FS, top, r.workTree)
	base.revision = base.commit
	base.Files.FS = base.commit
	base.Files.EditedSince = base.patternDiffers
	base.deleted = sync.OnceValues(base.findDeleted)
	base.vacated = sync.OnceValue(base.findVacated)
	return base
}

// Lacking says how to get what the clone lacks of the base, if anything that has been read so far was missing.
func (b *Base) Lacking() error {
	if !b.commit.LackedContent() {
		return nil
	}
	return unreadableBase(b.Name, fmt.Errorf("this clone lacks some of its files. "+
		"Run git diff --stat %s to fetch them, "+
		"or clone without --filter and with the whole history of each submodule", b.Short()))
}

// Concealed returns the files read so far that have been edited, and that a git filter keeps from being compared.
func (b *Base) Concealed() []string { return b.repo.namesIn(".", b.commit.Concealed()) }

// IsTip reports whether the base is the very commit that is being judged, so that only uncommitted edits are compared.
func (b *Base) IsTip() bool {
	tip, _ := b.repo.workTree(b.top).Commit(b.repo.tipIn(b.top))
	return string(tip) == b.Commit
}

// Steps returns the latest commits since the base that edit any of some files or folders, each as a base of its own.
func (b *Base) Steps(names []string, most int) []*Base {
	if b.commit == nil {
		return nil
	}
	var paths []string
	for _, name := range names {
		if place := b.repo.place(name); contains(b.top, place) {
			paths = append(paths, path.Join(".", strings.TrimPrefix(place, b.top)))
		}
	}
	// They only serve to explain a finding, which stands without them.
	commits, _ := b.repo.workTree(b.top).Since(git.ID(b.Commit), b.repo.tipIn(b.top), paths, most)
	var steps []*Base
	for _, commit := range commits {
		step := b.repo.newBase(Applied{Name: commit, Commit: commit}, b.top)
		step.isStep = true
		steps = append(steps, step)
	}
	return steps
}
