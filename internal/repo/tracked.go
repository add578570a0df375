package repo

import (
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/memo"
	"tflint-ruleset-lifecycle/internal/repo/git"
)

// tracker is the config.Tracker of a Repo. It asks git about one file at a time, and only about those that are read as
// data or through a link, so its cost does not grow with the repository.
type tracker struct {
	repo                *Repo
	indexed, submodules memo.Shared[placeIn, bool]
}

// placeIn is a place, and the top of a work tree.
type placeIn struct{ top, place string }

func (p placeIn) inside() string { return strings.TrimPrefix(p.place, p.top+"/") }

// Tracks implements config.Tracker. Outside git, the folder that the run started in stands for the work tree, without
// its hidden files: that is where tools keep their credentials.
func (t *tracker) Tracks(files config.Files, home, name string) bool {
	resolved, err := files.Resolve(name)
	if err != nil {
		return false
	}
	place := files.Locate(resolved)
	if top, inGit := t.repo.gitTop(t.repo.place(home)); inGit {
		return t.has(files, top, place)
	}
	file := placeIn{t.repo.top(t.repo.place(home)), place}
	return contains(file.top, place) && !slices.ContainsFunc(strings.Split(file.inside(), "/"), isHidden)
}

// Diverts implements config.Tracker.
func (t *tracker) Diverts(files config.Files, name string) bool {
	if _, err := fs.ReadLink(files.FS, files.Locate(name)); err != nil {
		return false
	}
	dir, _ := files.Resolve(filepath.Dir(name))
	link := path.Join(files.Locate(dir), filepath.Base(name))
	top, inGit := t.repo.gitTop(path.Dir(link))
	if !inGit {
		// Nothing says who made the link. One to another source file is how modules share it.
		target, _ := files.Resolve(name)
		return filepath.Ext(target) != filepath.Ext(name) && !t.Tracks(files, dir, name)
	}
	return t.has(files, top, link) && !t.Tracks(files, dir, name)
}

// has reports whether a work tree tracks a place, in the revision that some files are of.
func (t *tracker) has(files config.Files, top, place string) bool {
	if revision, isBase := files.FS.(*git.Revision); isBase {
		return revision.Shows(place)
	}
	own, inGit := t.repo.gitTop(path.Dir(place))
	file := placeIn{own, place}
	return inGit && t.isPartOf(top, own) &&
		t.indexed.Get(file, func() bool { return t.repo.workTree(own).Tracks(file.inside()) })
}

// isPartOf reports whether a work tree is another, or a submodule of it. A clone that was only put inside it is not.
func (t *tracker) isPartOf(top, inner string) bool {
	if inner == top || !contains(top, inner) {
		return inner == top
	}
	outer, _ := t.repo.gitTop(path.Dir(inner))
	link := placeIn{outer, inner}
	return t.isPartOf(top, outer) &&
		t.submodules.Get(link, func() bool { return t.repo.workTree(outer).HasSubmodule(link.inside()) })
}

// trackedIn returns config.Inputs.Tracked for an environment that reads some files.
func (b *builder) trackedIn(names []string) func(string, cty.Value) bool {
	files := b.tree.Files()
	type sources struct {
		tfvars       []config.Values
		hasUntracked bool
	}
	read := sync.OnceValue(func() (found sources) {
		for _, name := range names {
			if info, err := files.Stat(name); err != nil || info.IsDir() {
				continue
			}
			if !files.Tracks(b.tree.Dir, name) {
				found.hasUntracked = true
			} else if config.IsValuesFile(name) {
				// The environment has been read from it already.
				values, _ := files.ReadValues(name)
				found.tfvars = append(found.tfvars, values)
			}
		}
		return found
	})
	return func(name string, value cty.Value) bool {
		gives := func(values config.Values) bool {
			given, set := values[name]
			return set && given.RawEquals(value)
		}
		// Any other value is a Terragrunt input, which may have been made from any file that the unit read.
		return slices.ContainsFunc(read().tfvars, gives) || !read().hasUntracked && !b.isGivenOutright(name)
	}
}

// isGivenOutright reports whether TF_VAR_, a flag or the settings give a variable a value.
func (b *builder) isGivenOutright(name string) bool {
	given := b.process.under(b.flags).values
	if b.given.Flags != nil {
		maps.Copy(given, b.given.Flags([]string{name}))
	}
	_, set := given[name]
	return set
}
