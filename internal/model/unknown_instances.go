package model

import (
	"slices"
	"sync"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
)

// UnknownInstances is a block whose count or for_each cannot be planned while nothing exists.
type UnknownInstances struct {
	Module *config.Module
	Block  *config.Block
	AfterApply
	// Now is set when the plan of the change at hand fails, with the inputs as given.
	Now bool
	// Settled is set when what it rests on is there already, so that only a rebuild from nothing fails.
	Settled bool
}

// Planning says which plans UnknownInstances considers besides a first one.
type Planning struct {
	// Suppose counts a reusable module's inputs that are plainly identifiers as unknown in the keys of for_each.
	Suppose bool
	// Renews reports whether the change at hand creates or replaces an instance. It is nil when there is no change.
	Renews func(*lang.Instance) bool
	// Exists reports whether an instance has been applied, and stays. It is nil when nothing is known to be applied.
	Exists func(*lang.Instance) bool
}

// UnknownInstances returns the blocks whose instances rest on an unknown value.
func (m *Model) UnknownInstances(how Planning) []UnknownInstances {
	imported := m.Tree.Imports()
	view := func(inputs lang.Inputs) *View { return m.newView(lang.Options{Inputs: inputs, Planning: true}) }
	s := instanceSearch{
		Planning: how,
		open:     view(m.environment.Open()),
		given:    sync.OnceValue(func() *View { return view(m.environment) }),
		atFirst:  func(instance *lang.Instance) bool { return imported[instance.Resource.Address()] == nil },
	}
	var found []UnknownInstances
	for _, module := range m.Tree.Modules {
		for _, block := range module.Blocks {
			if block.Repetition() == nil || !isPlanned(block) {
				continue
			}
			if unknown := s.inBlock(module, block); unknown != nil {
				found = append(found, *unknown)
			}
		}
	}
	return found
}

// instanceSearch is what the blocks of one call of UnknownInstances share.
type instanceSearch struct {
	Planning
	open  *View
	given func() *View
	// atFirst reports whether a first plan creates an instance, as it does all but those that it imports.
	atFirst func(*lang.Instance) bool
}

// inBlock tries a first plan, then that of the change, and then one that creates only what is missing.
func (s instanceSearch) inBlock(module *config.Module, block *config.Block) *UnknownInstances {
	search := func(v *View, isNew func(*lang.Instance) bool, identifiers map[string]bool) (*AfterApply, bool) {
		p := v.newPlanner(isNew)
		p.identifiers = identifiers
		return p.repetitionOf(module, block)
	}
	cause, _ := search(s.open, s.atFirst, nil)
	if cause == nil {
		if s.Suppose && block.Repetition().Name == "for_each" && s.open.Tree().Root.IsReusable() {
			cause, _ = search(s.open, s.atFirst, s.open.usedAsIdentifiers(module, block))
		}
	} else if exact, _ := search(s.given(), s.atFirst, nil); exact != nil {
		cause = exact
		if s.Renews != nil {
			if now, unconditional := search(s.given(), s.Renews, nil); unconditional && now.Creates() != nil {
				return &UnknownInstances{Module: module, Block: block, AfterApply: *now, Now: true}
			}
		}
	}
	if cause == nil {
		return nil
	}
	unknown := &UnknownInstances{Module: module, Block: block, AfterApply: *cause}
	if s.Exists != nil && cause.Creates() != nil {
		isMissing := func(instance *lang.Instance) bool { return s.atFirst(instance) && !s.Exists(instance) }
		if missing, _ := search(s.open, isMissing, nil); missing == nil {
			unknown.Settled = true
		} else if missing.Creates() != cause.Creates() {
			unknown.AfterApply = *missing
		}
	}
	return unknown
}

func isPlanned(block *config.Block) bool {
	modes := []config.Mode{config.Managed, config.Data, config.Ephemeral}
	return block.Type == "module" || slices.Contains(modes, config.Mode(block.Type))
}

// repetitionOf returns what makes a block's count or for_each unknown in some instance of its module, and whether
// nothing had to be assumed about the inputs for that.
func (p *planner) repetitionOf(module *config.Module, block *config.Block) (cause *AfterApply, unconditional bool) {
	var instances []*lang.ModuleInstance
	p.Ask(module, block, func() { instances = p.ModuleInstances(module) })
	for _, instance := range instances {
		p.Ask(module, block, func() {
			clear(p.seen)
			p.assumptions = assumptions{View: p.View}
			if p.isPlannable(instance) {
				cause = p.instancesBy(block.Repetition(), instance.Top)
			}
		})
		if cause != nil && !p.Spent() {
			return cause, len(p.assumed)+p.chosen == 0
		}
	}
	return nil, false
}

// isPlannable assumes that a module instance exists. It is false when a call above has this very fault, which is then
// the one to report.
func (p *planner) isPlannable(instance *lang.ModuleInstance) bool {
	for ; instance.Caller != nil; instance = instance.Caller.In {
		if repetition := instance.Module.Call.Repetition(); repetition != nil {
			caller := instance.Caller.In.Top
			if p.instancesBy(repetition, caller) != nil || !p.assumeSome(p.Eval(repetition.Expr, caller)) {
				return false
			}
		}
	}
	return true
}

func (p *planner) instancesBy(repetition *config.Attribute, s *lang.Scope) *AfterApply {
	value := p.Eval(repetition.Expr, s)
	if repetition.Name == "for_each" {
		return p.find(value, itsKeys)
	}
	return p.find(value, itself)
}
