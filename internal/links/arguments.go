package links

import (
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/model"
)

// arguments is the body of a block, to be read as text.
type arguments struct {
	in   *lang.Interpreter
	body lang.Value
	// ask bounds an evaluation, and reports whether its result may be believed.
	ask   func(question func()) bool
	facts *catalog.Catalog
}

func (r *Root) argumentsIn(view *model.View, module *config.Module, block *config.Block, s *lang.Scope) arguments {
	a := arguments{in: view.Interpreter, body: lang.Anything, facts: r.Model().Catalog}
	a.ask = func(question func()) bool { return view.Ask(module, block, question) }
	a.ask(func() { a.body = view.BodyOf(block, s) })
	return a
}

func (r *Root) argumentsOf(view *model.View, instance *lang.Instance) arguments {
	return r.argumentsIn(view, instance.Resource.Module, instance.Resource.Block, instance.Scope)
}

// unplaced returns arguments that belong to no module.
func unplaced(body func(*lang.Interpreter) lang.Value) arguments {
	in := lang.NewForDialects()
	ask := func(question func()) bool {
		in.BeginQuestion()
		question()
		return in.LimitPassed() == ""
	}
	a := arguments{in: in, ask: ask}
	ask(func() { a.body = body(in) })
	return a
}

// sketch reads a block by itself, with every reference unknown. What differs in a sketch differs in any root, so a
// module need not be loaded to rule the block out.
func sketch(block *config.Block) arguments {
	scope := lang.Dialect(func(string) lang.Function { return nil }).Scope()
	return unplaced(func(in *lang.Interpreter) lang.Value { return in.BodyOf(block, scope) })
}

func fromCty(value cty.Value) arguments {
	return unplaced(func(*lang.Interpreter) lang.Value { return lang.FromCty(value, lang.ByLiteral) })
}

// at returns what is at a path, which leads through the first of any nested blocks.
func (a arguments) at(path ...string) arguments {
	if !a.ask(func() {
		for _, step := range path {
			if blocks, is := a.body.(*lang.List); is {
				a.body = lang.Null{}
				if len(blocks.Items) > 0 {
					a.body = a.in.Force(blocks.Items[0])
				}
			}
			if object, is := a.body.(*lang.Object); is {
				a.body = a.in.ValueOf(object, step)
			} else if !lang.IsNull(a.body) {
				a.body = lang.Anything
			}
		}
	}) {
		a.body = lang.Anything
	}
	return a
}

// text spells what is at a path. Of a list, that is its one element.
func (a arguments) text(path ...string) (spelt text) {
	values := a.at(path...).each()
	switch {
	case len(values) == 0:
		return ""
	case len(values) > 1, !a.ask(func() { spelt = spell(a.in, values[0].body, a.nameOf) }):
		return anything
	}
	return spelt
}

// each returns the elements of a list, nothing for a null, and otherwise the value itself.
func (a arguments) each() []arguments {
	if lang.IsNull(a.body) {
		return nil
	}
	values := []lang.Value{lang.Anything}
	a.ask(func() { values = a.in.OneOrMany(a.body) })
	all := make([]arguments, len(values))
	for at, value := range values {
		all[at] = a
		all[at].body = value
	}
	return all
}

// keys returns those of an object, and reports whether they are known.
func (a arguments) keys() ([]string, bool) {
	if object, is := a.body.(*lang.Object); is {
		return object.Keys, true
	}
	return nil, lang.IsNull(a.body)
}

// nameOf returns the name that a resource gives its object, or that a data source asks for. It may be null.
func (a arguments) nameOf(instance *lang.Instance) lang.Value {
	var names []string
	for _, lookup := range a.facts.Lookups(instance.Resource.Type) {
		if key := lookup.Keys[0]; instance.Resource.Mode == config.Data {
			names = append(names, key.Argument)
		} else if lookup.HeldType == instance.Resource.Type {
			names = append(names, key.HeldArgument)
		}
	}
	isWritten := func(name string) bool { return instance.Resource.Block.Attribute(name) != nil }
	if name, found := lists.Find(names, isWritten); found {
		return a.in.ValueAt(instance, name)
	}
	return lang.Null{}
}
