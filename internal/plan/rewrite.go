package plan

// An argument can have a new value though its own text is as it was:
//
//	 locals {
//	-  stage = "test"
//	+  stage = "live"
//	   name  = "orders-${local.stage}"
//	 }
//	 resource "aws_db_instance" "orders" { identifier = local.name }
//
// This file answers, from the text alone, whether an argument is written differently at any remove, and where. It
// follows each reference in both revisions at once, and keeps the answer for each pair of texts that it comes to.

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/memo"
	"tflint-ruleset-lifecycle/internal/model"
)

// rewrites finds the edited text behind arguments.
type rewrites struct {
	// anyCause is set to find all that may give an argument a new value. Without it, only text that can be blamed for
	// one is found: that of locals, variables, and outputs that are read by name.
	anyCause bool
	// base and now are then the two revisions, and was and is find what the environment gives a root variable in each.
	base, now *model.Model
	was, is   func(name string) (value cty.Value, set bool)
	found     map[textPair]rewrite
}

// anyCauseBetween takes the models of two revisions.
func anyCauseBetween(base, now *model.Model) *rewrites {
	was, is := base.Given().Lookup(base.Tree), now.Given().Lookup(now.Tree)
	return &rewrites{anyCause: true, base: base, now: now, was: was, is: is}
}

// textPair is an argument or a local value in both revisions. Either's Written may be nil.
type textPair struct {
	was, is Feed
	// wasIn and isIn are the blocks whose for_each gives them an each.value, or nil.
	wasIn, isIn *config.Block
}

// pairArguments calls visit with each argument of a block, at any depth, and the name that it lies under at the top.
func pairArguments(old, next Level, visit func(top string, pair textPair)) {
	config.PairArguments(old.Block, next.Block, func(top string, was, is *config.Attribute) {
		visit(top, textPair{textIn(old.Module, was), textIn(next.Module, is), old.Block, next.Block})
	})
}

func pairRepetitions(old, next Level) textPair {
	return textPair{was: old.repetition(), is: next.repetition()}
}

func textIn(module *config.Module, written *config.Attribute) Feed {
	return Feed{Module: module, Written: written}
}

// rewrite is edited text, and the number of references that lead to it. It is zero when there is none.
type rewrite struct {
	Feed
	distance int
}

// Rewritten returns the top-level arguments of a block that are written differently, or that read what is, at any
// remove. That settles a comparison which is unclear, as one of timestamp() with itself is, though nothing has changed.
func (c *Comparer) Rewritten(old, next Level) map[string]bool {
	names := map[string]bool{}
	pairArguments(old, next, func(top string, pair textPair) { names[top] = names[top] || c.causes().reaches(pair) })
	return names
}

// Recounted is Rewritten for the block's count or for_each.
func (c *Comparer) Recounted(old, next Level) bool {
	return c.causes().reaches(pairRepetitions(old, next))
}

func (r *rewrites) reaches(pair textPair) bool { return r.nearest(pair) != rewrite{} }

// nearest returns the first of the edits that the fewest references lead to.
func (r *rewrites) nearest(pair textPair) rewrite {
	return memo.Get(&r.found, pair, func() (nearest rewrite) {
		switch {
		case pair.is.Written == nil && (pair.was.Written == nil || !r.anyCause):
			return rewrite{}
		case !config.ReadsAlike(pair.was.Written, pair.is.Written), r.anyCause && r.readsEditedFile(pair.is):
			return rewrite{Feed: pair.is}
		}
		// This stands if a cycle leads back here.
		r.found[pair] = rewrite{}
		for _, ref := range pair.is.Written.Refs() {
			sources, isNew := r.sourcesOf(pair, ref)
			if isNew && r.anyCause {
				return rewrite{Feed: pair.is}
			}
			for _, source := range sources {
				found := r.nearest(source)
				if found.Module != nil && (nearest.Module == nil || found.distance+1 < nearest.distance) {
					nearest = rewrite{found.Feed, found.distance + 1}
				}
			}
		}
		return nearest
	})
}

// sourcesOf returns the texts that a reference in a pair leads to. isNew is set when it has a new value that no text
// shows: only one revision has what it names, or the environment gives another.
func (r *rewrites) sourcesOf(in textPair, ref config.Ref) (sources []textPair, isNew bool) {
	old, module := in.was.Module, in.is.Module
	switch ref.Kind {
	case config.RefLocal, config.RefVariable:
		definition := textPair{was: textIn(old.Definition(ref)), is: textIn(module.Definition(ref))}
		if ref.Kind == config.RefVariable && !old.IsRoot() && !module.IsRoot() {
			definition.wasIn = old.Call.Block
			definition.isIn = module.Call.Block
		}
		isInput := ref.Kind == config.RefVariable && old.IsRoot() && module.IsRoot()
		return []textPair{definition}, isInput && r.anyCause && r.isGivenAnew(ref.Name)
	case config.RefEach:
		if r.anyCause && ref.Name == "value" {
			sources = []textPair{pairRepetitions(Level{old, in.wasIn}, Level{module, in.isIn})}
		}
		return sources, false
	case config.RefResource:
		was, is := old.Resource(ref.Resource), module.Resource(ref.Resource)
		if was == nil || is == nil {
			return nil, was != is
		}
		return r.argumentsOf(was, is, ref), false
	case config.RefCall:
		was, is := old.CallNamed(ref.Name), module.CallNamed(ref.Name)
		if was == nil || is == nil {
			return nil, was != is
		}
		return r.outputsOf(was, is, ref), false
	default:
		return nil, false
	}
}

// argumentsOf returns the argument that a reference reads back, and those that may replace the object, which gives it
// new attributes. Any of a data source's may change what it finds.
func (r *rewrites) argumentsOf(old, next *config.Resource, ref config.Ref) (pairs []textPair) {
	if !r.anyCause {
		return nil
	}
	read, justOne := ref.Output()
	pairArguments(levelOf(old), levelOf(next), func(top string, pair textPair) {
		mayReplace := canReplace(r.now.Catalog, next.Type, top) || top == "lifecycle" ||
			r.now.Catalog.ResourceShape(next.Type).Replacing(top) != catalog.Never
		if !justOne || next.Mode != config.Managed || top == read || mayReplace {
			pairs = append(pairs, pair)
		}
	})
	return pairs
}

// outputsOf returns the outputs that a reference reads. An edit ends at a call that was not read: nothing is sure to
// follow from it, and that call is listed as not judged.
func (r *rewrites) outputsOf(was, is *config.Call, ref config.Ref) (pairs []textPair) {
	if was.Child == nil || is.Child == nil {
		return nil
	}
	var names []string
	if name, justOne := ref.Output(); justOne {
		names = []string{name}
	} else if r.anyCause {
		names = slices.Sorted(maps.Keys(is.Child.Outputs))
	}
	for _, name := range names {
		old, next := was.Child.Outputs[name].Attribute("value"), is.Child.Outputs[name].Attribute("value")
		pairs = append(pairs, textPair{was: textIn(was.Child, old), is: textIn(is.Child, next)})
	}
	return pairs
}

func (r *rewrites) isGivenAnew(variable string) bool {
	was, wasSet := r.was(variable)
	is, isSet := r.is(variable)
	hasNewRecipe := r.base.Given().RecipeOf(variable) != r.now.Given().RecipeOf(variable)
	return wasSet != isSet || hasNewRecipe || isSet && !was.RawEquals(is)
}

func (r *rewrites) readsEditedFile(text Feed) (reads bool) {
	if isEdited := r.base.Tree.Files().EditedSince; isEdited != nil {
		// The walk finds no errors of its own.
		_ = hclsyntax.VisitAll(text.Written.Expr, func(node hclsyntax.Node) hcl.Diagnostics {
			if call, isCall := node.(*hclsyntax.FunctionCallExpr); isCall && !reads {
				reads = slices.ContainsFunc(r.now.Tree.PatternsOf(text.Module, call, r.now.Given()), isEdited)
			}
			return nil
		})
	}
	return reads
}

// Level is the block of a resource or of a module call, in its module.
type Level struct {
	Module *config.Module
	Block  *config.Block
}

func levelOf(r *config.Resource) Level { return Level{r.Module, r.Block} }

// LevelOfCall returns the block of a call, in the module that makes it.
func LevelOfCall(call *config.Call) Level { return Level{call.Caller, call.Block} }

// LevelsOf returns the blocks that decide which instances a resource has: its own, and then each call above it.
func LevelsOf(r *config.Resource) []Level {
	levels := []Level{levelOf(r)}
	for call := r.Module.Call; call != nil; call = call.Caller.Call {
		levels = append(levels, LevelOfCall(call))
	}
	return levels
}

// repetition returns the block's count or for_each.
func (l Level) repetition() Feed { return textIn(l.Module, l.Block.Repetition()) }

// counterparts returns, for each module of a tree, the one that another tree has at its address.
func counterparts(other, tree *config.Tree) map[*config.Module]*config.Module {
	found := map[*config.Module]*config.Module{tree.Root: other.Root}
	for _, module := range tree.Modules[1:] {
		if caller := found[module.Call.Caller]; caller != nil {
			if call := caller.CallNamed(module.Call.Name); call != nil && call.Child != nil {
				found[module] = call.Child
			}
		}
	}
	return found
}
