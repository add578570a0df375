package config

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"tflint-ruleset-lifecycle/internal/lists"

	"github.com/hashicorp/hcl/v2"
)

// One folder is not always one configuration. With
//
//	module "network" { source = "./modules/${var.release}" }
//
// each tfvars file may call another module. And Terragrunt runs the engine in a copy of the folder, to which it has
// added the files of a unit, its lock file, and those that it generates. So the tree is read once as it is saved, and
// again for each environment that makes something else of it. The trees share the parses of their files.

// Variant is what one environment makes of a root module.
type Variant struct {
	// Inputs are those with which the sources and versions of calls are worked out.
	Inputs Inputs
	// Files has what the root module gains, by the name that it has in that folder. It takes the place of a file of
	// that name, and nil only removes one.
	Files map[string]*AddedFile
	// Lock is the lock file that takes the place of the module's, or "".
	Lock string
	// Package is set when the root module is remote. Files then has its files too.
	Package *Package
}

// AddedFile is a file of a root module that is not saved in its folder.
type AddedFile struct {
	// Name is what ranges call it. It ends in the name that the file has in the module.
	Name string
	Text []byte
	// Origin is the block that generates it, or the source that brings it.
	// It is nil for a file that is saved under Name.
	Origin *hcl.Range
}

// With returns the tree that some inputs call for, which is most often the same tree.
func (t *Tree) With(inputs Inputs) *Tree {
	if t.callsTheSameWith(inputs) {
		return t
	}
	variant := t.variant
	variant.Inputs = inputs
	return t.reload(variant, t.later, t.Root.Folder)
}

// Overlay returns the saved tree with the files of a Variant. An error is an added file's syntax.
func (t *Tree) Overlay(variant Variant) (*Tree, error) {
	if len(variant.Files) == 0 && variant.Lock == "" {
		return t, nil
	}
	files := map[string]*parsedFile{}
	for _, file := range t.Root.parsed {
		files[filepath.Base(file.name)] = file
	}
	for _, name := range slices.Sorted(maps.Keys(variant.Files)) {
		added := variant.Files[name]
		if added == nil {
			delete(files, name)
			continue
		}
		files[name] = t.Files().Cache.share(added.Name, added.Text, nil, whileInUse)
		if _, err := files[name].parse(); err != nil {
			return nil, err
		}
	}
	names := withoutShadowed(slices.Sorted(maps.Keys(files)))
	inOrder := lists.Map(names, func(name string) *parsedFile { return files[name] })
	return t.reload(variant, t.later, newFolder(".", inOrder)), nil
}

// Against returns an earlier revision as it is to be compared with a variant of the later one, whose remote modules
// may be others.
func (t *Tree) Against(later *Tree) *Tree {
	// Only remote modules are read from the later revision.
	if t.later == later || lists.All(t.Calls(), (*Call).IsLocal) {
		return t
	}
	return t.reload(t.variant, later, t.Root.Folder)
}

func (t *Tree) reload(variant Variant, later *Tree, root *Folder) *Tree {
	l := newLoader(t.source, later)
	l.tree.Dir = t.Dir
	l.tree.variant = variant
	if variant.Inputs.Variables != nil {
		l.static = l.tree.staticText(variant.Inputs)
	}
	for _, folder := range t.Folders()[1:] {
		l.folders[folder.Dir] = readFolder{folder: folder}
	}
	return l.loadFrom(root)
}

func (t *Tree) callsTheSameWith(inputs Inputs) bool {
	static := t.staticText(inputs)
	return lists.All(t.Calls(), func(call *Call) bool { return static.originOf(call) == call.origin() })
}

// Origin returns the place that a user can open for a range: the block that generates its file, or else the range.
func (t *Tree) Origin(at hcl.Range) hcl.Range {
	if t.IsAdded(at.Filename) {
		return *cmp.Or(t.variant.Files[filepath.Base(at.Filename)].Origin, &at)
	}
	return at
}

// IsLegible reports whether the file parses, and shows which provider configurations it has.
func (a *AddedFile) IsLegible() bool {
	file := newParsedFile(a.Name, a.Text, nil)
	if _, err := file.parse(); err != nil {
		return false
	}
	return !slices.ContainsFunc(file.blocks(), func(block *Block) bool {
		_, named := block.Attribute("alias").Text()
		return block.Type == "provider" && block.Attribute("alias") != nil && !named
	})
}

// IsAdded reports whether a file is one that an environment adds to the root module.
func (t *Tree) IsAdded(name string) bool {
	added := t.variant.Files[filepath.Base(name)]
	return added != nil && added.Name == name
}

// Generators returns the files that have the blocks which generate files of the root module, by name.
func (t *Tree) Generators() map[string]*hcl.File {
	files := map[string]*hcl.File{}
	for _, added := range t.variant.Files {
		if added == nil || added.Origin == nil {
			continue
		}
		if file, err := t.Files().Parse(added.Origin.Filename); err == nil {
			files[added.Origin.Filename] = file
		}
	}
	return files
}
