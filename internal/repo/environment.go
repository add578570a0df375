package repo

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lists"
)

// Given is what the user says of a module's inputs.
type Given struct {
	// VarFiles are those of --var-file, named from the current folder. With any, no other environment is looked for.
	VarFiles []string
	// SettingsVarFiles and Variables are varfile and variables of tflint's settings. The files are named from the
	// module, and each variable is "name=value".
	SettingsVarFiles, Variables []string
	// Named has the files of each environment in the settings, named from the module. A later file wins.
	// Those of environment_files are under EachEnvironment.
	Named map[string][]string
	// Units is as Repo.Units gives it.
	Units []string
	// Flags is as FromFlags gives it, and may be nil.
	Flags func(names []string) map[string]cty.Value
}

// Environment is one set of inputs that a module is applied with.
type Environment struct {
	// Name is "" for the plain environment. Any other reads well in a message, and is the same in every revision:
	// "env/prod.tfvars", "live/prod/terragrunt.hcl", "workspace dev", "environment prod".
	Name   string
	Inputs config.Inputs
	// Tree is the configuration that is applied. It is the saved one, unless the inputs choose other modules or a unit
	// adds files.
	Tree *config.Tree
	// Unseen are the files that a unit generates in the module, whose blocks cannot be told.
	Unseen []string
	// Unit is the file of the Terragrunt unit that it is, or "".
	Unit string
	// unitDir is the folder that the unit lays over the module.
	unitDir string
	// remote is set for a unit with a remote source.
	remote *remoteModule
	// leftOut has, in the plain environment, the files of the units that could not be followed.
	leftOut []string
	// aliases are the words by which one with tfvars files may be named after its workspace.
	aliases []alias
	// OnlyWorkspace marks one that has a workspace, and no values of its own.
	OnlyWorkspace bool
	// Bare marks the plain environment of a module that has others, with values of their own. Nobody may be applying
	// it.
	Bare bool
	// Files are those that its values come from, or would if they existed.
	Files []string
	// Skipped says, in the plain environment, which files cannot be read: those that are encrypted, and those that
	// were only guessed to be environments.
	Skipped []error
	// InWorkspace returns, from the plain environment, that of any workspace.
	InWorkspace func(workspace string) Environment
}

// Environments returns the plain environment, which has only what the engines load unasked and what is given, and then
// the others. An error is a file that is certain to be needed, and cannot be read.
func Environments(tree *config.Tree, given Given) ([]Environment, error) {
	b := &builder{tree: tree, given: given, process: layer{values: tree.ProcessValues()}}
	if err := b.readGiven(); err != nil {
		return nil, err
	}
	others, err := b.others()
	if err != nil {
		return nil, err
	}
	plain := b.environment("", b.process.under(b.files))
	plain.Bare = len(others) > 0 || len(b.leftOut) > 0
	plain.Skipped = slices.Concat(b.files.unread, b.flags.unread, b.skipped)
	plain.leftOut = b.leftOut
	plain.InWorkspace = func(workspace string) Environment { return b.withTree(b.inWorkspace(workspace)) }
	b.pairWithWorkspaces(others, plain.Inputs)
	all := append([]Environment{plain}, others...)
	for _, workspace := range workspaces(tree, plain.Inputs) {
		isPaired := slices.ContainsFunc(others, func(e Environment) bool { return e.Inputs.Workspace == workspace })
		if !isPaired || workspace == SelectedWorkspace() {
			all = append(all, b.inWorkspace(workspace))
		}
	}
	return lists.Map(all, b.withTree), nil
}

// withTree gives an environment the modules that its inputs call for.
func (b *builder) withTree(environment Environment) Environment {
	environment.Tree = cmp.Or(environment.Tree, b.tree).With(environment.Inputs)
	return environment
}

// layer is the values from one source, or from several that lie on each other.
type layer struct {
	values config.Values
	files  []string
	// open is set when a source that cannot be read may set the variables that this and the layers below it do not.
	open bool
	// opaque is set when such a source may also override them.
	opaque bool
	// unread says which files made it so.
	unread []error
}

// under returns the layer with another on top of it.
func (l layer) under(top layer) layer {
	values := config.Values{}
	if !top.opaque {
		maps.Copy(values, l.values)
	}
	maps.Copy(values, top.values)
	return layer{
		values: values, files: slices.Concat(l.files, top.files), unread: slices.Concat(l.unread, top.unread),
		open: l.open || top.open, opaque: l.opaque || top.opaque,
	}
}

// readLayer reads files, of which a later one wins.
func readLayer(files config.Files, names []string) (layer, error) {
	all := layer{values: config.Values{}}
	for _, name := range names {
		values, err := files.ReadValues(name)
		next := layer{values: values, files: []string{name}}
		if errors.Is(err, config.ErrNotText) {
			next.opaque, next.unread = true, []error{err}
		} else if err != nil {
			return layer{}, err
		}
		all = all.under(next)
	}
	return all, nil
}

// builder stacks the layers of each environment. From the bottom they are: Terragrunt's inputs, TF_VAR_, the automatic
// files, the settings' files, the environment's own files, and the flags.
type builder struct {
	tree                  *config.Tree
	given                 Given
	process, files, flags layer

	// chosen is the part of files that the settings name, and varying has the own layers of all environments.
	chosen, varying layer
	skipped         []error
	leftOut         []string
}

func (b *builder) readGiven() (err error) {
	if b.files, err = readLayer(b.tree.Files(), b.tree.AutomaticFiles()); err != nil {
		return err
	}
	if b.chosen, err = readLayer(b.tree.Files(), b.fromModule(b.given.SettingsVarFiles)); err != nil {
		return err
	}
	b.files = b.files.under(b.chosen)
	if b.flags, err = readLayer(b.tree.Files(), b.given.VarFiles); err != nil {
		return err
	}
	for _, assignment := range b.given.Variables {
		name, text, valid := strings.Cut(assignment, "=")
		if !valid {
			return fmt.Errorf("the variable %q in the settings has no value: write it as name=value", name)
		}
		b.flags.values[name] = b.tree.ParseValue(name, text)
	}
	return nil
}

func (b *builder) fromModule(names []string) []string { return lists.Map(names, b.tree.Path) }

// withFiles returns an environment that has tfvars files of its own.
func (b *builder) withFiles(name string, own layer, aliases ...alias) Environment {
	b.varying, b.skipped = b.varying.under(own), append(b.skipped, own.unread...)
	environment := b.environment(name, b.process.under(b.files).under(own))
	environment.aliases = aliases
	return environment
}

func (b *builder) environment(name string, belowFlags layer) Environment {
	all := belowFlags.under(b.flags)
	flags := b.given.Flags
	variables := func(names []string) map[string]cty.Value {
		values := config.Values{}
		if all.open || all.opaque {
			values = config.Unknown(names)
		}
		maps.Copy(values, all.values.Pick(names))
		if flags != nil {
			maps.Copy(values, flags(names))
		}
		return values
	}
	inputs := config.Inputs{Variables: variables, Tracked: b.trackedIn(all.files), Files: all.files}
	return Environment{Name: name, Files: all.files, Inputs: inputs}
}

// others returns the environments that have values of their own.
func (b *builder) others() ([]Environment, error) {
	if len(b.given.VarFiles) > 0 {
		return nil, nil
	}
	all, err := b.named()
	if len(all) == 0 && len(b.given.SettingsVarFiles) == 0 {
		all = b.guessed()
	}
	return append(all, b.units()...), err
}

// named returns the environments of the settings. One settings file serves many modules and revisions, so an
// environment of which no file is there does not apply. A file that is missing from one may set anything.
func (b *builder) named() ([]Environment, error) {
	var all []Environment
	for _, name := range slices.Sorted(maps.Keys(b.given.Named)) {
		if name == EachEnvironment {
			found, err := b.byPattern(b.given.Named[name])
			if err != nil {
				return nil, err
			}
			all = append(all, found...)
			continue
		}
		own, applies := layer{}, false
		for _, file := range b.fromModule(b.given.Named[name]) {
			next, err := readLayer(b.tree.Files(), []string{file})
			switch {
			case errors.Is(err, fs.ErrNotExist):
				next = layer{files: []string{file}, opaque: true}
			case err != nil:
				return nil, err
			default:
				applies = true
			}
			own = own.under(next)
		}
		if applies {
			all = append(all, b.withFiles("environment "+name, own, alias{name, "named"}))
		}
	}
	return all, nil
}
