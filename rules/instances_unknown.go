package rules

import (
	"fmt"
	"sync"

	"github.com/hashicorp/hcl/v2"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/model"
)

var instancesUnknown = &Rule{
	Name:    prefix + "instances_unknown",
	Summary: "A count or for_each that rests on a value known only after apply.",
	check: func(p *pass) {
		// An unknown value that a call passes to several blocks of its module is mended once, on the call.
		type sameValue struct {
			at     hcl.Range
			source *config.Resource
			name   string
			// inAll and severity keep apart the findings that are not shown alike.
			inAll    bool
			severity findings.Severity
		}
		var kept []*repeated
		first := map[sameValue]*repeated{}
		for _, unknown := range p.UnknownInstances(p.planning()) {
			f := p.unknownInstancesFinding(unknown)
			same := sameValue{f.at.shown, unknown.Source, unknown.Name, f.onlyInAll, f.severity}
			if first[same] == nil || entranceOn(unknown.Route, unknown.Module) == nil {
				first[same] = &repeated{finding: f}
				kept = append(kept, first[same])
			}
			p.repeat(first[same], f.at.text)
		}
		p.reportRepeated(kept)
	},
}

// planning says what the next plan will find applied already, and what it will make.
func (p *pass) planning() model.Planning {
	how := model.Planning{Suppose: p.All}
	switch {
	case p.nothingNew:
		how.Exists = func(*lang.Instance) bool { return true }
	case p.hasChange():
		applied := sync.OnceValue(func() map[*config.Resource]bool { return p.Change().Applied() })
		how.Renews = func(instance *lang.Instance) bool { return p.Change().Renews(instance) }
		how.Exists = func(instance *lang.Instance) bool { return applied()[instance.Resource] && !how.Renews(instance) }
	}
	return how
}

func (p *pass) unknownInstancesFinding(unknown model.UnknownInstances) finding {
	repetition, source := unknown.Block.Repetition(), unknown.Creates()
	fromOutside := source != nil && source.Module.Entry() != unknown.Module.Entry()
	entrance := entranceOn(unknown.Route, unknown.Module)
	at := placeThrough(entrance, unknown.Module, repetition.Range)
	if entrance == nil {
		at = p.onArgument(unknown.Module, repetition)
	}
	f := finding{
		severity: errorIf(unknown.Now), onlyInAll: unknown.Supposed || unknown.Settled,
		about: aboutAddress(unknown.Module, unknown.Block.Address()), at: at, byCaller: entrance != nil || fromOutside,
		related: involves(source, "known only after apply"),
	}
	consequence := "which is unknown until apply, so a first plan fails"
	switch {
	case unknown.Now && unknown.WaitsFor != nil:
		consequence = fmt.Sprintf("which waits for the %s that this change makes, so the plan fails", source.Address())
	case unknown.Now:
		consequence = "which this change makes unknown until apply, so the plan fails"
	case unknown.Supposed:
		consequence = "so a caller who takes that from a new resource cannot plan"
	case source == nil:
		consequence = "which no plan knows, so every plan fails"
	case unknown.WaitsFor != nil:
		consequence = fmt.Sprintf("which is read only once %s exists, so a first plan fails", source.Address())
	}
	f.message = fmt.Sprintf("The %s of %s rests on %s%s, %s. %s", repetition.Name,
		p.within(unknown.Module, unknown.Block), causeName(unknown), through(unknown.Route), consequence,
		adviseKnown(unknown))
	return f
}

// within names a block by its place, which is shorter than its address from the root.
func (p *pass) within(module *config.Module, block *config.Block) string {
	if module.IsRoot() || !module.Owned() {
		return p.namedBlock(module, block)
	}
	return fmt.Sprintf("%s (%s)", block.Address(), p.Position(block.Header))
}

// causeName leaves out the source's module where the route names it.
func causeName(unknown model.UnknownInstances) string {
	switch source := unknown.Source; {
	case source == nil:
		return unknown.Name
	case through(unknown.Route) != "":
		return source.Key.String() + "." + unknown.Name
	default:
		return source.Address() + "." + unknown.Name
	}
}

func adviseKnown(unknown model.UnknownInstances) string {
	switch {
	case unknown.Hidden != "":
		return "One unknown inside " + unknown.Hidden + "() makes all of it unknown: take it out, or use lookup()."
	case unknown.WaitsFor != nil:
		return "Use the resource's own arguments, or let the data source not depend on it."
	case unknown.Block.Repetition().Name == "for_each":
		return "Key it by something written here, and put that in the values."
	}
	return "Decide it by a switch or a list's length."
}
