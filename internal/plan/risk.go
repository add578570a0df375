package plan

// Most changes edit a tag or a size, and destroy nothing whatever the inputs are. Telling so from the text alone spares
// a plan for each workspace and each input that the code expects. A resource is at risk when an edit reaches its count,
// its for_each, or an argument that can replace it, whose update can be refused, or that claims what another may have.
// rewrite.go says whether one does.

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/graph"
	"tflint-ruleset-lifecycle/internal/model"
)

// Risk is what a change may do under inputs other than those that are given.
type Risk struct {
	// Any is false when, under any, it destroys nothing, and asks for nothing that could be taken or refused.
	Any bool
	// Variables has the root variables that decide whether something which the base has is destroyed, or is held then.
	// Those behind a count or a for_each come first.
	Variables []string
}

// RiskOf takes the models of two revisions.
func RiskOf(base, now *model.Model) Risk {
	edits, news := anyCauseBetween(base, now), counterparts(now.Tree, base.Tree)
	var atRisk []*config.Resource
	var values []Feed
	for _, old := range base.Tree.Resources() {
		if old.Mode != config.Managed {
			continue
		}
		if edited, isAtRisk := threatsTo(old, news[old.Module], now, edits); isAtRisk {
			atRisk = append(atRisk, old)
			values = append(values, edited...)
		}
	}
	holders := holdersOf(base, atRisk)
	for _, holder := range holders {
		for _, row := range base.Catalog.Holders(holder.Type) {
			for _, nested := range holder.Block.AllNested(row.Argument[0]) {
				nested.Walk(func(inner *config.Attribute) { values = append(values, textIn(holder.Module, inner)) })
			}
			values = append(values, textIn(holder.Module, Written(holder.Block, row.Argument)))
		}
	}
	var switches []Feed
	for _, r := range slices.Concat(atRisk, holders) {
		for _, level := range LevelsOf(r) {
			switches = append(switches, level.repetition())
		}
	}
	return Risk{
		Any:       len(atRisk) > 0 || addsClaim(base, now) || losesUnreadCall(base, now),
		Variables: variablesBehind(slices.Concat(switches, values)),
	}
}

// addsClaim reports whether a new resource may ask for something that another object has.
func addsClaim(base, now *model.Model) bool {
	olds := counterparts(base.Tree, now.Tree)
	return slices.ContainsFunc(now.Tree.Resources(), func(r *config.Resource) bool {
		isNew := r.Mode == config.Managed && (olds[r.Module] == nil || olds[r.Module].Resource(r.Key) == nil)
		return isNew && len(now.Identities(r))+len(now.Catalog.Inline(r.Type)) > 0
	})
}

func losesUnreadCall(base, now *model.Model) bool {
	isGone := func(call *config.Call) bool { return now.Tree.Counterpart(call) == nil }
	return slices.ContainsFunc(base.Tree.UnreadCalls(), isGone)
}

// threatsTo takes a resource of the base and the module that is now in place of its own, which may be nil. It returns
// the arguments, in both revisions, by which an edit may destroy it, or be refused.
func threatsTo(
	old *config.Resource, module *config.Module, now *model.Model, edits *rewrites,
) (edited []Feed, atRisk bool) {
	if module == nil || module.Resource(old.Key) == nil {
		return nil, true
	}
	note := func(pair textPair) {
		if edits.reaches(pair) {
			edited = append(edited, pair.was, pair.is)
		}
	}
	next := module.Resource(old.Key)
	olds, news, delicate := LevelsOf(old), LevelsOf(next), delicateArguments(now, next)
	pairArguments(olds[0], news[0], func(top string, pair textPair) {
		if slices.Contains(delicate, top) || canReplace(now.Catalog, old.Type, top) {
			note(pair)
		}
	})
	for at := 1; at < len(news); at++ {
		note(pairRepetitions(olds[at], news[at]))
	}
	return edited, len(edited) > 0
}

// delicateArguments returns those of a resource whose edit can go wrong though the provider replaces nothing for it.
func delicateArguments(m *model.Model, r *config.Resource) []string {
	names := []string{"count", "for_each", "provider", "lifecycle"}
	for _, refusal := range m.Catalog.Refusals(r.Type) {
		names = append(names, refusal.Argument[0])
	}
	for _, identity := range m.Identities(r) {
		for _, claimed := range identity.Arguments {
			names = append(names, claimed[0])
		}
	}
	return names
}

// holdersOf returns the resources that depend on some others, and are of a type that holds one of theirs.
func holdersOf(m *model.Model, held []*config.Resource) []*config.Resource {
	if len(held) == 0 {
		return nil
	}
	types := map[string]bool{}
	for _, r := range held {
		types[r.Type] = true
	}
	dependents := m.Graph.Ahead(held, graph.Surely)
	return slices.DeleteFunc(m.Tree.Resources(), func(r *config.Resource) bool {
		holds := func(row catalog.Holder) bool { return types[row.HeldType] }
		return !slices.ContainsFunc(m.Catalog.Holders(r.Type), holds) || !dependents.Has(r)
	})
}

// variablesBehind returns the root variables that some arguments are made from, in order.
func variablesBehind(arguments []Feed) []string {
	var names []string
	seen := map[Feed]bool{}
	var follow func(Feed)
	follow = func(text Feed) {
		if text.Written == nil || seen[text] {
			return
		}
		seen[text] = true
		for _, ref := range text.Written.Refs() {
			if ref.Kind == config.RefVariable && text.Module.IsRoot() && !slices.Contains(names, ref.Name) {
				names = append(names, ref.Name)
			}
			follow(textIn(text.Module.Definition(ref)))
		}
	}
	for _, argument := range arguments {
		follow(argument)
	}
	return names
}
