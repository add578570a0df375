package model

import (
	"slices"
	"strconv"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/memo"
)

// inAttribute returns what makes an attribute of an instance, or the part u of it, unknown.
func (p *planner) inAttribute(u *lang.Unknown, attribute *lang.Attribute, fields []string, need extent) *AfterApply {
	r := attribute.Of.Resource
	// terraform_data gives its input back only once it has been applied, and the engines know that its id is not null.
	stored := r.Type == "terraform_data" && attribute.Name == "output"
	written, isSet := p.ReadBack(u)
	switch {
	case isSet && r.Ignores([]string{attribute.Name}) != nil && !p.isNew(attribute.Of):
		// It stays as it is in the state.
		return nil
	case isSet && !stored:
		return p.find(written, need)
	case isSet && !p.isNew(attribute.Of):
		return p.find(written, wholly)
	case r.Type == "terraform_data" && attribute.Name == "id" && need == itsNullness:
		return nil
	}
	before := p.assumptions
	cause := &AfterApply{Source: r, Name: attribute.Name, renewed: attribute.Of}
	if root, _ := lang.Whole(u); root != u {
		cause.Route = slices.Clone(root.Route)
	}
	if p.mayExist(attribute.Of) {
		switch planned := catalog.PlannedIn(r.Type); {
		case r.Mode == config.Data:
			if cause.renewed = p.deferredBy(attribute.Of); cause.renewed != nil {
				cause.WaitsFor = cause.renewed.Resource
				return cause
			}
		case r.Mode == config.Ephemeral && p.surely:
			return p.find(p.Body(attribute.Of), wholly)
		case r.Mode != config.Managed || !p.isNew(attribute.Of):
		case planned != nil && planned.Attribute == attribute.Name:
			if p.isUnknownInPlanned(attribute.Of, planned, u, fields, need) {
				return cause
			}
		case stored || p.isComputed(attribute, fields):
			return cause
		}
	}
	p.assumptions = before
	return nil
}

// mayExist assumes that an instance exists. It is false for one whose own count is unknown: that is the fault to
// report.
func (p *planner) mayExist(instance *lang.Instance) bool {
	return p.surely || !slices.ContainsFunc(instance.Memberships(), func(m lang.Membership) bool {
		return m.Under != nil && (p.isUnplannable(m.Under) || !p.assumeSome(m.Under))
	})
}

func (p *planner) isUnplannable(repetition lang.Value) bool {
	if _, known := p.unplannable[repetition]; !known {
		// A cycle, which validate reports, leads back here.
		p.unplannable[repetition] = false
		apart := p.newPlanner(p.isNew)
		apart.unplannable = p.unplannable
		p.unplannable[repetition] = apart.find(repetition, itsKeys) != nil
	}
	return p.unplannable[repetition]
}

// isComputed reports whether a provider leaves a part of a new resource unknown. Every provider does so with the id.
func (p *planner) isComputed(attribute *lang.Attribute, fields []string) bool {
	r := attribute.Of.Resource
	shape := p.model.ShapeOf(r).At(attribute.Name)
	if shape == nil {
		return lang.IsIdentifier(attribute.Name)
	}
	written := r.Block.Attribute(attribute.Name) != nil || r.Block.Nested(attribute.Name) != nil
	for _, field := range fields {
		if _, err := strconv.Atoi(field); err == nil || field == lang.AnyField {
			continue
		} else if shape.Computed() && !written {
			return true
		}
		shape = shape.At(field)
	}
	// What is left of an argument that is written is one that is set to null.
	return shape.Computed() && (!written || !shape.Block)
}

// isUnknownInPlanned is isComputed for a set that the provider fills in at plan, with one known field in each element.
func (p *planner) isUnknownInPlanned(
	instance *lang.Instance, planned *catalog.Planned, u *lang.Unknown, fields []string, need extent,
) bool {
	argument := func(at catalog.Path) lang.Value { return p.ValueAt(instance, at...) }
	if p.Meets(instance, planned.Unless) == catalog.Yes || p.find(argument(planned.First), wholly) != nil {
		return true
	}
	// Elements with unknown fields might turn out equal, so the size of a set of several is unknown, and so is their
	// order.
	others, _ := lang.SizeOf(argument(planned.Others))
	several := others > 1
	if others == 1 {
		only := p.Force(p.Entries(argument(planned.Others))[0].Item)
		several = p.Equal(only, argument(planned.First)) == lang.Bool(false)
	}
	root, _ := lang.Whole(u)
	switch {
	case need == itsNullness && len(fields) < 2:
		return false
	case several && root.Type.IsListType(), several && len(fields) == 0 && need == itsSize:
		return true
	case len(fields) < 2:
		return need == wholly
	}
	return fields[1] != planned.Known
}

// deferredBy returns the instance for which a data source is read only during apply, or nil if a plan can read it. It
// waits for each resource that it names, even for a known argument, and for all that the calls above it name in
// depends_on.
func (p *planner) deferredBy(data *lang.Instance) *lang.Instance {
	r := data.Resource
	var named []config.Ref
	r.Block.Walk(func(argument *config.Attribute) { named = append(named, argument.Refs()...) })
	for _, ref := range named {
		// The engines leave out what changes in another instance of the data source's own module.
		if source := p.changedInstanceOf(r.Module.Resource(ref.Resource), data.Scope.In); source != nil {
			return source
		}
	}
	if source := p.changedIn(r.Module, r.Block, data.Scope.In); source != nil {
		return source
	}
	for call := r.Module.Call; call != nil; call = call.Caller.Call {
		if source := p.changedIn(call.Caller, call.Block, nil); source != nil {
			return source
		}
	}
	if cause := p.find(p.Body(data), wholly); cause != nil {
		return cause.renewed
	}
	return nil
}

// changedIn returns a changed instance of a resource that a block's depends_on names, or that is in a module which it
// names.
func (p *planner) changedIn(module *config.Module, block *config.Block, within *lang.ModuleInstance) *lang.Instance {
	for _, entry := range block.Attribute("depends_on").Elements() {
		ref := config.ParseRef(config.Traversal(entry))
		if source := p.changedInstanceOf(module.Resource(ref.Resource), within); source != nil {
			return source
		} else if call := module.CallNamed(ref.Name); ref.Kind == config.RefCall && call != nil && call.Child != nil {
			for _, r := range call.Child.Resources {
				if source := p.changedInstanceOf(r, nil); source != nil {
					return source
				}
			}
		}
	}
	return nil
}

// resourceIn is a resource in one instance of its module, or with nil in all.
type resourceIn struct {
	resource *config.Resource
	within   *lang.ModuleInstance
}

// changedInstanceOf returns an instance of a resource that the plan changes, or nil. Its arguments are as in
// resourceIn.
func (p *planner) changedInstanceOf(r *config.Resource, within *lang.ModuleInstance) *lang.Instance {
	if r == nil || r.Mode != config.Managed {
		return nil
	}
	search := func() *lang.Instance {
		for _, instance := range p.InstancesOf(r) {
			assumed := len(p.assumed)
			counts := (within == nil || instance.Scope.In == within) && (!p.surely || instance.Sure())
			if counts && p.isChanged(instance) && p.mayExist(instance) {
				return instance
			}
			p.assumed = p.assumed[:assumed]
		}
		return nil
	}
	if p.surely {
		return memo.Get(&p.changed, resourceIn{r, within}, search)
	}
	return search()
}
