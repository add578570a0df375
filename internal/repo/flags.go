package repo

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lists"
)

// FromFlags returns what tflint's flags and settings give to the variables. A plugin is told only the final values, by
// ask. One that the automatic files do not account for came from a tfvars file that agrees with it, which each revision
// has its own text of, or else from outside, and is the same in every revision. One that ask leaves out is unknown.
func FromFlags(tree *config.Tree, ask func(names []string) map[string]cty.Value) Given {
	f := &flags{tree: tree, ask: ask, asked: map[string]bool{}, answers: config.Values{}, values: config.Values{}}
	f.views = sync.OnceValue(func() []config.Values { return views(tree) })
	return Given{VarFiles: f.chosenFiles(), Flags: f.pick}
}

// chosenFiles returns the module's tfvars files that tflint was given, as far as its values show, and drops what they
// set from the flags' values.
func (f *flags) chosenFiles() []string {
	var chosen, explained []string
	for _, file := range valuesFilesIn(f.tree.Files(), f.tree.Dir, true) {
		// tflint would not have got this far with a file that cannot be read.
		values, _ := f.tree.Files().ReadValues(file)
		names := slices.DeleteFunc(slices.Collect(maps.Keys(values)), func(name string) bool {
			return f.tree.Root.Variables[name] == nil
		})
		disagrees := func(name string) bool { return !f.accountsFor(values, name) }
		if len(f.pick(names)) == 0 || slices.ContainsFunc(names, disagrees) {
			continue
		}
		if len(values.Pick(explained)) > 0 {
			// Either of two files may be the one, and they may have differed in the base.
			return nil
		}
		chosen, explained = append(chosen, file), append(explained, names...)
	}
	for _, name := range explained {
		delete(f.values, name)
	}
	return chosen
}

type flags struct {
	tree  *config.Tree
	ask   func(names []string) map[string]cty.Value
	views func() []config.Values

	mutex sync.Mutex
	asked map[string]bool
	// answers are tflint's, and values those of them that came from outside.
	answers, values config.Values
}

func (f *flags) pick(names []string) map[string]cty.Value {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	// tflint has no value for a variable that is not declared, or no longer is.
	fresh := lists.Without(names, func(name string) bool {
		return f.asked[name] || f.tree.Root.Variables[name] == nil
	})
	if len(fresh) == 0 {
		return f.values.Pick(names)
	}
	maps.Copy(f.answers, f.ask(fresh))
	for _, name := range fresh {
		f.asked[name] = true
		if answer, answered := f.answers[name]; !answered {
			f.values[name] = cty.DynamicVal
		} else if !slices.ContainsFunc(f.views(), func(view config.Values) bool { return f.accountsFor(view, name) }) {
			f.values[name] = f.trusted(name, answer)
		}
	}
	return f.values.Pick(names)
}

// trusted returns an answer that no file accounts for. It is unknown where it may be the default in a .tf file that a
// .tofu file replaces or overrides, since tflint reads only the former.
func (f *flags) trusted(name string, answer cty.Value) cty.Value {
	variable := f.tree.Root.Variables[name]
	inTofu := config.IsTofuFile(variable.Header.Filename)
	variable.Walk(func(argument *config.Attribute) { inTofu = inTofu || config.IsTofuFile(argument.Range.Filename) })
	if inTofu {
		return cty.DynamicVal
	}
	return answer
}

// views returns the values that tflint may have without any flag. Its versions differ in which JSON files they load.
func views(tree *config.Tree) []config.Values {
	engines := tree.AutomaticFiles()
	without := func(suffix string) []string {
		return lists.Without(engines, func(name string) bool {
			return strings.HasSuffix(name, suffix)
		})
	}
	var all []config.Values
	orders := [][]string{engines, without("terraform.tfvars.json"), without(".json")}
	for _, names := range slices.CompactFunc(orders, slices.Equal) {
		if files, err := readLayer(tree.Files(), names); err == nil {
			all = append(all, layer{values: tree.ProcessValues()}.under(files).values)
		}
	}
	return all
}

// accountsFor reports whether a variable comes to tflint's answer with some values and no flag.
func (f *flags) accountsFor(view config.Values, name string) bool {
	answer, answered := f.answers[name]
	if !answered {
		return false
	}
	variable := f.tree.Root.Variables[name]
	value, set := view[name]
	if !set || value.IsNull() && variable.Attribute("nullable").Keyword() == "false" {
		if variable.Attribute("default") == nil {
			return !answer.IsKnown()
		}
		value = f.tree.Default(name)
	}
	if declared := variable.Attribute("type").Type(); declared.Valid {
		if declared.Defaults != nil && !value.IsNull() {
			value = declared.Defaults.Apply(value)
		}
		if converted, err := convert.Convert(value, declared.Type); err == nil {
			value = converted
		}
	}
	same := value.Equals(answer)
	return same.IsKnown() && same.True()
}
