package repo

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
)

// A Supposition is an environment that the code expects, in both revisions. Only a change is judged in it: the search
// for a failing input finds the same values by itself.
type Supposition struct {
	// Before and Now have the same name, such as "workspace app-prod" or "a run with var.standby = true".
	Before, Now Environment
	// Sure is set when the base shows that it has been applied, and all of it is known.
	Sure bool
	// Joint is set when it has two inputs.
	Joint bool
}

// maxSuppositions bounds the inputs that one root module is tried with, which grow with the square of its variables.
const maxSuppositions = 24

// SupposedWorkspaces returns the workspaces that either revision shows, and that are none of its environments. It takes
// those of each, the plain one first.
func SupposedWorkspaces(earlier, now []Environment) []Supposition {
	if !asksForWorkspace(earlier[0].Tree) && !asksForWorkspace(now[0].Tree) {
		return nil
	}
	var all []Supposition
	for _, workspace := range expectedByEither(earlier[0], now[0], theWorkspace) {
		has := func(e Environment) bool { return e.Inputs.Workspace == workspace.value }
		if slices.ContainsFunc(now, has) {
			continue
		}
		s := Supposition{Sure: workspace.inBase && !workspace.partial}
		s.Before, s.Now = earlier[0].InWorkspace(workspace.value), now[0].InWorkspace(workspace.value)
		all = append(all, s.named("workspace "+workspace.shown))
	}
	return all
}

// AnotherWorkspace returns one that the code has no word for. It takes the plain environments.
func AnotherWorkspace(before, now Environment) Supposition {
	return Supposition{Before: before.InWorkspace(filler), Now: now.InWorkspace(filler)}
}

func (s Supposition) named(name string) Supposition {
	s.Before.Name, s.Now.Name = name, name
	return s
}

// shared is a value that a change may be applied with.
type shared struct {
	expected
	inBase bool
}

// expectedByEither leaves out the value of a new row or file, with which nothing has been applied yet.
func expectedByEither(before, now Environment, of input) []shared {
	was := expectationsOf(before.Tree, before.Inputs, of, false)
	is := expectationsOf(now.Tree, now.Inputs, of, false)
	var all []shared
	olds := was.values()
	for at, found := range slices.Concat(olds, is.values()) {
		inBase := at < len(olds)
		isRepeat := slices.ContainsFunc(all, func(other shared) bool { return other.value == found.value })
		if !isRepeat && (inBase || !found.byKey) && was.admits(found.value) && is.admits(found.value) {
			all = append(all, shared{found, inBase})
		}
	}
	return all
}

// setting is a value of a variable, and how a message says so.
type setting struct {
	variable input
	value    cty.Value
	shown    string
}

// SupposedInputs returns the plain environments with one of some variables set to a value that the code expects, and
// then with two of them, as far as maxSuppositions allows. It leaves alone a variable that is set.
func SupposedInputs(before, now Environment, variables []string) []Supposition {
	var settings []setting
	for _, name := range variables {
		_, wasSet := before.Inputs.Lookup(before.Tree)(name)
		_, isSet := now.Inputs.Lookup(now.Tree)(name)
		inBoth := before.Tree.Root.Variables[name] != nil && now.Tree.Root.Variables[name] != nil
		if inBoth && !wasSet && !isSet && len(settings) < maxSuppositions {
			settings = append(settings, settingsOf(before, now, input(name))...)
		}
	}
	var all []Supposition
	for _, one := range settings[:min(len(settings), maxSuppositions)] {
		all = append(all, Supposition{Before: one.in(before), Now: one.in(now)}.named("a run with "+one.shown))
	}
	for at, one := range slices.Clone(all) {
		for _, other := range settings[at+1:] {
			if len(all) < maxSuppositions && other.variable != settings[at].variable {
				both := Supposition{Before: other.in(one.Before), Now: other.in(one.Now), Joint: true}
				all = append(all, both.named(one.Now.Name+" and "+other.shown))
			}
		}
	}
	return all
}

func (s setting) in(environment Environment) Environment {
	environment.Inputs = withValue(environment.Inputs, s.variable, s.value)
	environment.Tree = environment.Tree.With(environment.Inputs)
	return environment
}

// settingsOf returns the values other than its default that the code expects of a variable: the other side of a switch,
// the words that it spells out, or anything at all in place of nothing.
func settingsOf(before, now Environment, variable input) []setting {
	declaration := before.Tree.Root.Variables[string(variable)]
	fallback := before.Tree.Default(string(variable))
	usual, _ := config.TextOf(fallback)
	var all []setting
	add := func(value cty.Value, shown string) {
		if text, _ := config.TextOf(value); text != usual {
			all = append(all, setting{variable, value, fmt.Sprintf("var.%s = %s", variable, shown)})
		}
	}
	if declaration.Attribute("type").Keyword() == "bool" || fallback.Type() == cty.Bool {
		add(cty.True, "true")
		add(cty.False, "false")
	} else if before.Tree.TakesText(string(variable)) {
		for _, found := range expectedByEither(before, now, variable) {
			if !found.partial && found.inBase {
				add(cty.StringVal(found.value), strconv.Quote(found.shown))
			}
		}
	}
	if len(all) == 0 && isNothing(fallback) {
		return []setting{{variable, cty.DynamicVal, fmt.Sprintf("var.%s set", variable)}}
	}
	return all
}

// isNothing reports whether a default is null, empty or zero, as that of a feature which is off.
func isNothing(value cty.Value) bool {
	if text, isText := config.TextOf(value); isText {
		return text == "" || text == "0"
	}
	return value.IsKnown() && (value.IsNull() || value.CanIterateElements() && value.LengthInt() == 0)
}
