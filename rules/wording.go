package rules

import (
	"fmt"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/graph"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/phrase"
)

// named returns a resource's address, with its file and line when it is not in the folder being linted.
func (p *pass) named(r *config.Resource) string { return p.namedBlock(r.Module, r.Block) }

func (p *pass) namedBlock(module *config.Module, block *config.Block) string {
	if module.IsRoot() || !module.Owned() {
		return module.Qualify(block.Address())
	}
	return fmt.Sprintf("%s (%s)", module.Qualify(block.Address()), p.Position(block.Header))
}

// Beside names a resource in a sentence that has named another already. In the same module, it leaves the module out.
func Beside(r, other *config.Resource) string {
	if r.Module == other.Module {
		return r.Key.String()
	}
	return r.Address()
}

// unreadModule names a call that was not followed, with a clause between commas that says so.
func unreadModule(call *config.Call) string {
	if reason := call.Unread.Reason; reason == config.NotLoaded || reason == config.NotCalled {
		return call.Address() + ", which call_module_type leaves out,"
	}
	return call.Address() + ", which could not be read,"
}

// hasFlag says how a resource comes by create_before_destroy.
func (p *pass) hasFlag(r *config.Resource) string {
	if flag := p.Graph.Flag(r); flag.Kind == graph.Inherited {
		return "inherits create_before_destroy from " + Beside(flag.From, r)
	}
	return "has create_before_destroy"
}

// onHeader places a finding about a whole resource.
func onHeader(r *config.Resource) location { return place(r.Module, r.Block.Header) }

// onHolder places a finding on the holding argument, or on the argument that feeds it from the root.
func onHolder(hold model.Hold) location {
	return placeThrough(entranceOn(hold.Origin.Route, hold.Holder.Module), hold.Holder.Module, hold.Written.Range)
}

// entranceOn returns the argument of the root's module block by which a value goes into a module, or nil.
func entranceOn(hops []lang.Hop, module *config.Module) *config.Attribute {
	for _, hop := range slices.Backward(hops) {
		if entry := module.Entry(); hop.Call == entry && hop.Input {
			return entry.Attribute(hop.Name)
		}
	}
	return nil
}

// aboutHold is the subject of a fault that lies with the holder.
func aboutHold(hold model.Hold) subject {
	return about(hold.Holder, argumentOf(hold), hold.Held.Key.String())
}

// through spells out the module boundaries that a value crosses, after a comma, or is "" within one module.
func through(hops []lang.Hop) string {
	var steps []string
	for _, hop := range hops {
		kind := "output"
		if hop.Input {
			kind = "variable"
		}
		if hop.Call != nil {
			steps = append(steps, fmt.Sprintf("%s %q of %s", kind, hop.Name, hop.Call.Address()))
		}
	}
	if steps == nil {
		return ""
	}
	return ", through " + strings.Join(steps, ", then ")
}

// argumentOf names the holding argument without the catalogue's wildcard.
func argumentOf(hold model.Hold) string {
	return strings.ReplaceAll(hold.Argument.String(), catalog.AnyDepth+".", "")
}

const maxListed = 3

// listed joins names as prose does, and counts those that would make it long.
func listed(names []string) string { return phrase.List(phrase.Shortened(names, maxListed)) }

func addresses(all []*config.Resource) string {
	return listed(lists.Map(all, (*config.Resource).Address))
}

func sentences(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " ")
}
