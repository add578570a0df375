package repo

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/repo/terragrunt"
)

// units returns the environments of the Terragrunt units that apply the module.
func (b *builder) units() []Environment {
	files := b.tree.Files()
	dir, _ := files.Resolve(b.tree.Dir)
	var all []Environment
	for _, name := range b.given.Units {
		// In the base, a unit may not exist yet, or may apply another module.
		unit, err := terragrunt.Read(files, name)
		leaveOut := func(why ...error) {
			b.skipped = append(b.skipped, why...)
			b.leftOut = slices.Concat(b.leftOut, []string{name}, unit.Files)
		}
		if unit.Source == terragrunt.Remote && unit.Package == nil && unit.Dir == dir {
			leaveOut()
		}
		if err != nil || unit.Module != dir {
			continue
		}
		if unit.Limit != "" {
			leaveOut(fmt.Errorf("%s needs %s, which is past the limit", name, unit.Limit))
			continue
		}
		if unit.Altered != "" {
			leaveOut(fmt.Errorf("%s changes its module with %s", name, unit.Altered))
			continue
		}
		tree, err := b.tree.Overlay(config.Variant{Files: unit.Added, Lock: unit.Lock, Package: unit.Package})
		if err != nil {
			leaveOut(err)
			continue
		}
		inputs := layer{values: config.Values{}, files: unit.Files, open: unit.Open}
		for variable, value := range unit.Inputs {
			inputs.values[variable] = throughProcess(tree, variable, value)
		}
		own, err := readLayer(files,
			slices.Concat(unit.Automatic, b.fromModule(b.given.SettingsVarFiles), unit.VarFiles))
		if err != nil {
			leaveOut(err)
			continue
		}
		own = inputs.under(b.process).under(own).under(layer{opaque: unit.Overridden})
		b.varying = b.varying.under(own)
		environment := b.environment(filepath.ToSlash(name), own)
		environment.Inputs.Recipes = unit.Recipes
		environment.Unit = name
		environment.unitDir = unit.Dir
		environment.Unseen = unit.Unseen
		environment.Tree = tree
		if unit.Package != nil {
			environment.remote = &remoteModule{unit.Wanted.Source, unit.Wanted.Version, unit.Package.Pinned}
		}
		all = append(all, environment)
	}
	return all
}

// remoteModule is what a unit with a remote source applies.
type remoteModule struct {
	source, version string
	pinned          bool
}

// IsComparableWith reports whether an environment of the base can be compared with itself as it is now. A generated
// file that cannot be read is taken to be the same on both sides, but if only one side has it, blocks may have moved
// into it or out of it. And nobody knows what a branch held when it was applied, unless the unit still follows it.
func (e Environment) IsComparableWith(now Environment) bool {
	isKnown := e.remote == nil || e.remote.pinned || now.remote != nil && *now.remote == *e.remote
	return isKnown && slices.Equal(e.Unseen, now.Unseen)
}

// throughProcess returns what a variable receives of a value that Terragrunt passes in TF_VAR_: a string as it is, and
// anything else as JSON, which is parsed only if the variable's type asks for that.
func throughProcess(tree *config.Tree, name string, value cty.Value) cty.Value {
	if text, isText := config.TextOf(value); isText {
		return tree.ParseValue(name, text)
	}
	// Terragrunt's versions disagree about null.
	if value.IsNull() || tree.TakesText(name) {
		return cty.DynamicVal
	}
	return value
}

// BeforeUnit returns the module that a unit applied in the base, if that is another than the one it applies now. The
// unit's state goes with it from the one to the other.
func (b *Base) BeforeUnit(tree *config.Tree, name string) (*config.Tree, error) {
	// A unit that the base lacks is new.
	unit, _ := terragrunt.Read(b.filesBeside(tree), name)
	if unit.Module == "" || unit.Module == b.repo.Name(tree.Dir) {
		return nil, nil
	}
	return b.load(tree, unit.Module)
}
