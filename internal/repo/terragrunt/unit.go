// Package terragrunt answers which module a Terragrunt unit applies, and with which inputs. Whatever would run a
// command, reach a network or read another unit's state is unknown.
package terragrunt

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
)

const unitFile = "terragrunt.hcl"

// IsUnitFile reports whether a file of this name makes its folder a unit.
func IsUnitFile(name string) bool { return filepath.Base(name) == unitFile }

// Source is what a unit's source comes to.
type Source int

const (
	// Local is a folder with a module, or no source at all.
	Local Source = iota
	// Remote is one that is not in the work tree, or that cannot be told.
	Remote
	// Missing is a folder with no module.
	Missing
)

// Unit is one use of a module.
type Unit struct {
	// Module is the folder of the module, with no links in it, or "" if none is applied or Source says why not.
	Module string
	Source Source
	// Wanted is a remote source that can be told. Package is set if that is at hand, and Module is then Dir.
	Wanted  *config.Wanted
	Package *config.Package
	// Dir is the folder that Terragrunt copies over the module. For a stack's unit it is the template's.
	Dir string
	// Added and Lock are what the unit lays over the module, as in config.Variant.
	Added map[string]*config.AddedFile
	Lock  string
	// Unseen are the files that it generates beside the module's, whose blocks cannot be told.
	Unseen []string
	// Altered is a file with which it changes the module in a way that cannot be followed, or "".
	Altered string
	// Limit is a limit that it passed, in words that follow "it needs", or "".
	Limit  lang.Limit
	Inputs config.Values
	// Recipes is as in config.Inputs.
	Recipes map[string]string
	// Open is set when there may be more inputs than those.
	Open bool
	// Automatic are the tfvars files that the engines load unasked, once the unit's folder is copied over the module's.
	// VarFiles are those that the unit names. Both override its inputs, and a later one wins.
	Automatic, VarFiles []string
	// Overridden is set when it also passes values in a way that cannot be followed, so that any variable may have any.
	Overridden bool
	// Files are all that were read, or looked for.
	Files []string
	// Included are those of them that are parts of this unit, and so not units themselves.
	Included []string
}

// Read evaluates the unit in a file, which may be one that a stack generates. An error says that the file itself cannot
// be read.
func Read(files config.Files, name string) (Unit, error) {
	r := newReader(files, name)
	evaluated, err := r.evaluateUnit()
	if err != nil {
		return Unit{}, err
	}
	dir := filepath.Dir(name)
	unit := Unit{Dir: r.saved(dir), Open: true, Limit: r.limit, Recipes: r.recipes()}
	if !evaluated.isSkipped() {
		unit.Module, unit.Source = r.module(dir, evaluated.source)
	}
	if unit.Source == Remote {
		unit.Wanted = r.wanted(evaluated.source)
		r.findPackage(&unit)
	}
	if isTable(evaluated.inputs) {
		unit.Inputs, unit.Open = evaluated.inputs.AsValueMap(), evaluated.open
	}
	if unit.Module != "" {
		r.withoutSecrets(evaluated.generates)
		workdir{r, evaluated, &unit}.fill()
	}
	if unit.Package != nil {
		r.bringPackage(&unit)
	}
	unit.Files, unit.Included = append(slices.Sorted(maps.Keys(r.read)), unit.Automatic...), r.included
	return unit, nil
}

// module returns the folder that a source leads to. With none, the unit's own folder is the module.
func (r *reader) module(own string, source cty.Value) (string, Source) {
	dir, ifEmpty := r.saved(own), Local
	if !source.IsNull() {
		local, isLocal := r.localSource(own, source)
		if !isLocal {
			return "", Remote
		}
		dir, ifEmpty = local, Missing
	}
	// A folder that cannot be read holds no module.
	if names, _ := r.files.ModuleFiles(dir); len(names) == 0 {
		return "", ifEmpty
	}
	resolved, _ := r.files.Resolve(dir)
	return resolved, Local
}

// localSource returns the saved folder that a source names from another, unless it would have to be downloaded.
func (r *reader) localSource(from string, source cty.Value) (string, bool) {
	text, known := config.TextOf(source)
	if !known || strings.ContainsAny(text[len(filepath.VolumeName(text)):], ":?") || isHosted(text) {
		return "", false
	}
	// A double slash only says how much Terragrunt copies, and joining drops it.
	dir := r.saved(r.name(from, text))
	if _, err := r.files.Stat(dir); err != nil {
		// With update_source_with_cas, a source in a stack's copy still starts from the template.
		dir = r.name(r.saved(from), text)
	}
	return dir, true
}

// isHosted reports whether a source starts with a host's name, as one without a scheme does.
func isHosted(source string) bool {
	first, _, _ := strings.Cut(source, "/")
	return strings.Contains(strings.TrimLeft(first, "."), ".")
}

func isTable(value cty.Value) bool {
	return value.IsKnown() && !value.IsNull() && (value.Type().IsObjectType() || value.Type().IsMapType())
}

func isSequence(value cty.Value) bool {
	return value.IsKnown() && !value.IsNull() && (value.Type().IsTupleType() || value.Type().IsListType())
}
