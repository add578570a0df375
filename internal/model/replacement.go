package model

// A replacement spreads. An argument that replaces its resource may take its value from another object, so that
// whatever changes that object replaces this one too, and replace_triggered_by does the same with no value:
//
//	time_rotating.monthly -> time_static.rotated -> tls_private_key.deploy -> aws_key_pair.deploy
//
// This file follows such chains in both directions, block by block and with the inputs as given. Backwards, it looks
// for a start that needs no edit: a function such as timestamp(), or a row of the catalogue's renewals. No commit shows
// that replacement, so no change rule can stop it. Forwards, it finds what a new name would replace along with its
// resource, which advice to rename must tell.

import (
	"cmp"
	"slices"
	"sync"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/memo"
)

// Renewal is why a resource is replaced with no edit.
type Renewal struct {
	// Source is what changes by itself: an address, or a call such as "uuid()".
	Source string
	// Argument is the one by which that reaches the resource. It is nil for replace_triggered_by.
	Argument catalog.Path
}

// Replacements is the analysis of what replaces what.
type Replacements struct {
	model *Model
	given *View
	// mayRenew is false when nothing in the configuration changes by itself, so that no argument need be evaluated.
	mayRenew func() bool
	renewals map[*config.Resource]*Renewal
	// updates has, for each block, what changes any of its arguments, or "".
	updates map[*config.Resource]string
	// takers has the references to each resource from arguments that replace another.
	takers func() map[*config.Resource][]taking
}

// taking is a resource that is replaced when an attribute of another changes.
type taking struct {
	taker *config.Resource
	taken lang.Origin
}

// Replacements starts a new analysis.
func (m *Model) Replacements() *Replacements {
	a := &Replacements{model: m, given: m.AsGiven()}
	a.mayRenew = sync.OnceValue(a.hasSource)
	a.takers = sync.OnceValue(a.findTakers)
	return a
}

func (a *Replacements) hasSource() bool {
	callsOne := func(folder *config.Folder) bool {
		return slices.ContainsFunc(lang.FreshEachRun, func(op lang.Op) bool { return folder.Mentions(string(op)) })
	}
	return slices.ContainsFunc(a.model.Tree.Resources(), func(r *config.Resource) bool { return a.rowOf(r) != nil }) ||
		slices.ContainsFunc(a.model.Tree.Folders(), callsOne)
}

// rowOf returns how a block changes by itself, or nil.
func (a *Replacements) rowOf(r *config.Resource) *catalog.Renewal {
	row := a.model.Catalog.Renewal(TypeOf(r))
	if row == nil || !a.given.canMeet(r, row.When) {
		return nil
	}
	return row
}

// Renewal returns why a managed resource is replaced with no edit, or nil if only an edit replaces it.
func (a *Replacements) Renewal(r *config.Resource) *Renewal {
	if !a.mayRenew() {
		return nil
	}
	return memo.Get(&a.renewals, r, func() *Renewal {
		// A cycle leads back here.
		memo.Get(&a.renewals, r, func() *Renewal { return nil })
		if len(a.given.InstancesOf(r)) == 0 {
			return nil
		}
		for _, argument := range a.replacing(r) {
			if source := a.sourceIn(r, argument); source != "" {
				return &Renewal{source, argument}
			}
		}
		if source := a.triggerOf(r); source != "" {
			return &Renewal{Source: source}
		}
		return nil
	})
}

// RenewalUnderOneName is Renewal for a resource whose unique name does not change along with it.
func (a *Replacements) RenewalUnderOneName(r *config.Resource) *Renewal {
	renewal := a.Renewal(r)
	if renewal == nil || a.sourceIn(r, catalog.Path{a.model.UniqueName(r).Argument}) != "" {
		return nil
	}
	return renewal
}

// replacing returns the arguments that a block sets, does not ignore, and is replaced by.
func (a *Replacements) replacing(r *config.Resource) []catalog.Path {
	shape := a.model.ShapeOf(r)
	paths := slices.DeleteFunc(writtenPaths(r.Block, shape, nil), func(at catalog.Path) bool {
		return shape.Replacing(at...) != catalog.Always
	})
	// Types that users declare have no shape.
	if unique := a.model.UniqueName(r); unique != nil {
		paths = slices.Concat(paths, unique.Replacers, unique.Incidental)
	}
	return slices.DeleteFunc(paths, func(at catalog.Path) bool { return r.Ignores(at) != nil })
}

// writtenPaths returns the path of each argument in a block that its schema has, through nested blocks.
func writtenPaths(block *config.Block, shape *catalog.Shape, from catalog.Path) []catalog.Path {
	var paths []catalog.Path
	add := func(name string, inner *config.Block) {
		at := append(slices.Clip(from), name)
		switch {
		case len(from) == 0 && shape.At(name) == nil:
		case inner == nil:
			paths = append(paths, at)
		default:
			paths = append(paths, writtenPaths(inner, shape, at)...)
		}
	}
	for _, argument := range block.Attributes {
		add(argument.Name, nil)
	}
	for _, nested := range block.Blocks {
		add(nested.Type, nested)
	}
	return paths
}

// sourceIn returns what changes an argument with no edit, or "".
func (a *Replacements) sourceIn(r *config.Resource, argument catalog.Path) string {
	return a.sourceAmong(a.given.origins(r, argument, lang.Influences))
}

func (a *Replacements) sourceAmong(origins []lang.Origin) string {
	// An argument that is read back from a block which ignores it keeps its first value.
	frozen := map[*config.Resource]bool{}
	for _, origin := range origins {
		if origin.Written && a.isFrozen(origin) {
			frozen[origin.Resource()] = true
		}
	}
	for _, origin := range origins {
		if slices.ContainsFunc(origin.Route, func(hop lang.Hop) bool { return frozen[hop.Through] }) {
			continue
		}
		if source := a.sourceOf(origin); source != "" {
			return source
		}
	}
	return ""
}

func (a *Replacements) isFrozen(readBack lang.Origin) bool {
	r, argument := readBack.Resource(), readBack.Name
	if r.Type == "terraform_data" && argument == "output" {
		argument = "input"
	}
	return r.Ignores([]string{argument}) != nil
}

func (a *Replacements) sourceOf(origin lang.Origin) string {
	call, computed := lang.TermOf[*lang.Operation](origin.Value)
	if computed && call.Op.IsFreshEachRun() {
		return string(call.Op) + "()"
	}
	r := origin.Resource()
	if r == nil || origin.Written {
		// What the attribute is set to is among the origins too.
		return ""
	}
	if row := a.rowOf(r); row != nil && row.Changes(origin.Name) {
		return r.Address()
	}
	if r.Mode != config.Managed {
		return a.updateOf(r)
	}
	return a.replacementOf(r)
}

func (a *Replacements) replacementOf(r *config.Resource) string {
	if renewal := a.Renewal(r); renewal != nil {
		return renewal.Source
	}
	return ""
}

// updateOf returns what changes any argument of a block with no edit, or "".
func (a *Replacements) updateOf(r *config.Resource) string {
	return memo.Get(&a.updates, r, func() (source string) {
		// A cycle leads back here.
		memo.Get(&a.updates, r, func() string { return "" })
		if r.Lifecycle("ignore_changes") == nil {
			return a.sourceIn(r, nil)
		}
		for _, argument := range writtenPaths(r.Block, a.model.ShapeOf(r), nil) {
			if source == "" && r.Ignores(argument) == nil {
				source = a.sourceIn(r, argument)
			}
		}
		return source
	})
}

// triggerOf returns what fires a resource's replace_triggered_by with no edit, or "".
func (a *Replacements) triggerOf(r *config.Resource) (source string) {
	for _, entry := range r.Lifecycle("replace_triggered_by").Elements() {
		named := triggerIn(r.Module, entry)
		if named == nil || source != "" {
			continue
		}
		row := a.rowOf(named)
		namesAttribute := len(config.Names(entry)) > 2
		switch {
		case row != nil && row.Action == catalog.RenewalCreates:
		case namesAttribute:
			a.given.Ask(r.Module, r.Block, func() {
				value := a.given.Eval(entry, a.given.instancesOrAny(r)[0].Scope)
				source = a.sourceAmong(a.given.Origins(value, lang.Influences))
			})
		case row != nil:
			source = named.Address()
		default:
			source = cmp.Or(a.updateOf(named), a.replacementOf(named))
		}
	}
	return source
}

// StoreLostByNewName returns the store that a new name for a resource would replace: itself, another, or nil.
func (a *Replacements) StoreLostByNewName(renamed *config.Resource) *config.Resource {
	if a.model.MayStore(renamed) {
		return renamed
	}
	return lists.First(a.ReplacedByNewName(renamed), a.model.MayStore)
}

// ReplacedByNewName returns the other resources that are replaced when one is given a new unique name, nearest first.
func (a *Replacements) ReplacedByNewName(renamed *config.Resource) []*config.Resource {
	unique := a.model.UniqueName(renamed)
	if unique == nil {
		return nil
	}
	name := unique.Argument
	inPlace := a.model.ShapeOf(renamed).Replacing(name) == catalog.Never
	replaced := []*config.Resource{renamed}
	seen := map[*config.Resource]bool{renamed: true}
	for next := 0; next < len(replaced); next++ {
		for _, t := range a.takers()[replaced[next]] {
			changes := !t.taken.Written
			if next == 0 {
				changes = t.taken.Name == name || changes && !inPlace
			}
			if changes && !seen[t.taker] {
				seen[t.taker] = true
				replaced = append(replaced, t.taker)
			}
		}
	}
	return replaced[1:]
}

func (a *Replacements) findTakers() map[*config.Resource][]taking {
	takers := map[*config.Resource][]taking{}
	for _, r := range a.model.Managed(func(*config.Resource) bool { return true }) {
		for _, argument := range a.replacing(r) {
			for _, origin := range a.given.origins(r, argument, lang.Fields) {
				if taken := origin.Resource(); taken != nil {
					takers[taken] = append(takers[taken], taking{r, origin})
				}
			}
		}
		for _, entry := range r.Lifecycle("replace_triggered_by").Elements() {
			if named := triggerIn(r.Module, entry); named != nil {
				takers[named] = append(takers[named], taking{taker: r})
			}
		}
	}
	return takers
}
