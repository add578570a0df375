package model

import (
	"github.com/hashicorp/hcl/v2"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/memo"
)

// A View is the configuration under one reading of its inputs, instance by instance. Each analysis has its own, so that
// what one spends cannot change what another finds.
type View struct {
	*lang.Interpreter
	model     *Model
	instances map[*config.Resource][]*lang.Instance
	asking    bool
	// cut is the first question that passed a limit, or nil. From then on, that something was not found proves nothing.
	cut *Cut
}

// Cut is a place whose value was not traced to its end, because of a limit.
type Cut struct {
	Module *config.Module
	At     hcl.Range
	// Name is the address of the block.
	Name  string
	Limit lang.Limit
}

// AsGiven returns a new View with the inputs as a plan would have them.
func (m *Model) AsGiven() *View { return m.newView(lang.Options{Inputs: m.environment}) }

// Open returns a new View in which a variable that only has its default is unknown, since a caller may set it. What it
// shows is so for some choice of the inputs that are not given.
func (m *Model) Open() *View { return m.newView(lang.Options{Inputs: m.environment.Open()}) }

// Supplied returns a new View like AsGiven, in which some attributes of resources and data sources have a value.
// attribute returns nil for any other.
func (m *Model) Supplied(attribute func(instance *lang.Instance, name string) lang.Value) *View {
	return m.newView(lang.Options{Inputs: m.environment, Attribute: attribute})
}

// Supposing is AsGiven, or else Open, with values for some attributes that only a provider knows. The log tells what
// may be shown.
func (m *Model) Supposing(open bool, log *lang.Log, attribute func(*lang.Instance, string) lang.Value) *View {
	inputs := m.environment
	if open {
		inputs = inputs.Open()
	}
	return m.newView(lang.Options{Inputs: inputs, Log: log, Attribute: attribute})
}

// Aside returns a new View with some inputs, for a question that no verdict rests on. A limit that it passes is no cut.
func (m *Model) Aside(inputs lang.Inputs) *View {
	view := m.newView(lang.Options{Inputs: inputs})
	m.views = m.views[:len(m.views)-1]
	return view
}

// readings are two views of one analysis: with the root's variables open, and with their values.
type readings struct{ open, given *View }

func (m *Model) newReadings() readings { return readings{m.Open(), m.AsGiven()} }

func (m *Model) newView(options lang.Options) *View {
	options.Trace = true
	options.Shape = m.ShapeOf
	options.Accepts = m.accepts
	v := &View{Interpreter: lang.New(m.Tree, options), model: m}
	m.views = append(m.views, v)
	return v
}

// Ask puts one question about a block to the interpreter, with a fresh allowance, and reports whether it stayed within
// every limit. A question within another shares the outer allowance.
func (v *View) Ask(module *config.Module, block *config.Block, question func()) bool {
	defer v.StartQuestion()()
	if !v.Spent() {
		question()
	}
	whole := !v.Spent() && v.Passed() == ""
	if !whole && v.cut == nil {
		v.cut = &Cut{module, block.Header, module.Qualify(block.Address()), v.LimitPassed()}
	}
	return whole
}

// StartQuestion gives a fresh allowance, unless a question is under way. All that is asked until end shares it.
func (v *View) StartQuestion() (end func()) {
	if v.asking {
		return func() {}
	}
	v.BeginQuestion()
	v.asking = true
	return func() { v.asking = false }
}

// SawAll reports whether no question has passed a limit.
func (v *View) SawAll() bool { return v.cut == nil }

// InstancesOf returns the instances that a resource has or may have.
func (v *View) InstancesOf(r *config.Resource) []*lang.Instance {
	return memo.Get(&v.instances, r, func() (instances []*lang.Instance) {
		v.Ask(r.Module, r.Block, func() { instances = v.Instances(r) })
		return instances
	})
}

// ArgumentsOf finds an argument of an instance, through nested and dynamic blocks. An empty path finds all.
func (v *View) ArgumentsOf(instance *lang.Instance, at catalog.Path) (found []lang.Argument) {
	r := instance.Resource
	v.Ask(r.Module, r.Block, func() { found = v.Arguments(r.Block, instance.Scope, at) })
	return found
}

// ProviderArgument returns an argument of the provider block that configures an instance, or null. Call it within a
// question.
func (v *View) ProviderArgument(instance *lang.Instance, name string) lang.Value {
	provider := instance.Resource.Provider()
	if provider.Block == nil {
		return lang.Null{}
	}
	module := instance.Scope.In
	for module.Module != provider.Module {
		module = module.Caller.In
	}
	return v.ValueOf(v.BodyOf(provider.Block, module.Top), name)
}

// Carried returns what an argument of an instance, or an element of it, is or may be.
func (v *View) Carried(instance *lang.Instance, at catalog.Path) []lang.Origin {
	return v.originsIn(instance.Resource.Block, instance.Scope, at, lang.Elements)
}

func (v *View) originsIn(block *config.Block, s *lang.Scope, at catalog.Path, reach lang.Reach) []lang.Origin {
	var origins []lang.Origin
	v.Ask(s.In.Module, block, func() {
		for _, argument := range v.Arguments(block, s, at) {
			origins = append(origins, v.Origins(argument.Value, reach)...)
		}
	})
	return origins
}

// instancesOrAny returns a resource's instances. Without any, it makes one up in which count.index and each are
// unknown, for what the arguments would be if it had one.
func (v *View) instancesOrAny(r *config.Resource) []*lang.Instance {
	if instances := v.InstancesOf(r); len(instances) > 0 {
		return instances
	}
	return []*lang.Instance{{Resource: r, Scope: v.AnyInstance(r.Module).Top}}
}

// origins returns those of an argument in all the instances of a resource.
func (v *View) origins(r *config.Resource, at catalog.Path, reach lang.Reach) []lang.Origin {
	var origins []lang.Origin
	for _, instance := range v.instancesOrAny(r) {
		origins = append(origins, v.originsIn(r.Block, instance.Scope, at, reach)...)
	}
	return origins
}

// values returns an argument in all the instances of a resource. No path is no argument.
func (v *View) values(r *config.Resource, at catalog.Path) (values []lang.Value) {
	if len(at) == 0 {
		return nil
	}
	for _, instance := range v.instancesOrAny(r) {
		for _, argument := range v.ArgumentsOf(instance, at) {
			values = append(values, argument.Value)
		}
	}
	return values
}

// text returns the first known value of an argument, as tostring() would spell it, or "". It may be secret.
func (v *View) text(r *config.Resource, at catalog.Path) string {
	for _, value := range v.values(r, at) {
		if text, known := lang.TextOf(value); known {
			return text
		}
	}
	return ""
}
