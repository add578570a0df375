package links

// What a root publishes is its outputs, and the objects that a data source can find.
//
// No source shows an ID. To see where one ends up, each object in question is given a mark, a text that nothing else
// has, as the value of the attributes that identify it. A mark survives a map, join() and split(), jsonencode() and
// Terragrunt's inputs as the real ID would, and a holder that ends up with one holds that object.

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/memo"
	"tflint-ruleset-lifecycle/internal/model"
)

type publication struct {
	*Links
	root     *Root
	revision Revision
	// outputs is an object, or cty.NilVal when they are not in question.
	outputs cty.Value
	objects []*object
	// inEveryStage is set when it does not matter which of the root's environments a reader means.
	inEveryStage bool

	// marked has the objects with a mark, and marks the position of each there by its address.
	marked []*lang.Instance
	marks  map[string]int
	// view is the root with the marks filled in, and twin finds an instance there.
	view *model.View
	twin func(*lang.Instance) *lang.Instance
}

// publish starts a publication in which some instances have a mark.
func (l *Links) publish(revision Revision, marked []*lang.Instance) *publication {
	p := &publication{Links: l, root: l.own[revision], revision: revision, marked: marked, marks: map[string]int{}}
	for at, instance := range marked {
		p.marks[instance.Address().ID()] = at
	}
	p.view = p.root.Model().Supplied(p.attribute)
	p.twin = p.view.Twins()
	return p
}

// bothOutputs returns a publication of the base's outputs, and the outputs as they are now.
func (l *Links) bothOutputs() (base *publication, now config.Values) {
	base = l.publish(Base, nil)
	base.outputs = memo.Get(&l.outputs, Base, base.evaluateOutputs)
	return base, memo.Get(&l.outputs, Now, func() cty.Value { return l.publish(Now, nil).evaluateOutputs() }).AsValueMap()
}

var markPattern = regexp.MustCompile(`linked-object-(\d+)-id`)

// marksIn returns the positions of the objects whose marks are anywhere in a value.
func (p *publication) marksIn(value cty.Value) (found []int) {
	for _, part := range cty.DeepValues(value) {
		s, _ := config.TextOf(part)
		for _, match := range markPattern.FindAllStringSubmatch(s, -1) {
			if at, err := strconv.Atoi(match[1]); err == nil && at < len(p.marked) {
				found = append(found, at)
			}
		}
	}
	return found
}

// marksOf returns the mark of an instance of any view under each attribute that identifies it, or nil if it has none.
func (p *publication) marksOf(instance *lang.Instance) config.Values {
	if instance == nil || p.root.Catalog.Held(instance.Resource.Type) == nil {
		return nil
	}
	at, marked := p.marks[instance.Address().ID()]
	if !marked {
		return nil
	}
	marks := config.Values{}
	for _, name := range p.root.Catalog.Held(instance.Resource.Type).IDs {
		marks[name] = cty.StringVal(fmt.Sprintf("linked-object-%d-id", at))
	}
	return marks
}

// attribute gives an instance its mark, and passes on one that it was given, as a certificate's validation does.
func (p *publication) attribute(instance *lang.Instance, name string) lang.Value {
	if mark, has := p.marksOf(instance)[name]; has {
		return lang.Text{S: mark.AsString()}
	}
	if len(p.marked) > 0 && instance.Resource.Block.Attribute(name) != nil {
		value := p.view.ValueAt(instance, name)
		if p.marksIn(p.export(value, 0)) != nil {
			return value
		}
	}
	return nil
}

// maxExportDepth is how far into a value a reader can follow it.
const maxExportDepth = 12

// export returns what another root can know of a value. Of a whole resource, that is its mark.
func (p *publication) export(value lang.Value, depth int) cty.Value {
	in := p.view.Interpreter
	if depth > maxExportDepth || in.Spend(1) {
		return cty.DynamicVal
	}
	switch value := value.(type) {
	case *lang.List:
		var elements []cty.Value
		for _, element := range in.ForceAll(value.Items) {
			elements = append(elements, p.export(element, depth+1))
		}
		return cty.TupleVal(elements)
	case *lang.Object:
		attributes := map[string]cty.Value{}
		for at, element := range in.ForceAll(value.Items) {
			attributes[value.Keys[at]] = p.export(element, depth+1)
		}
		return cty.ObjectVal(attributes)
	case *lang.Record:
		if marks := p.marksOf(value.Instance); marks != nil {
			return marks.Object()
		}
	}
	return in.KnownParts(value)
}

// evaluateOutputs returns them as a state has them, which leaves out one that is null.
func (p *publication) evaluateOutputs() cty.Value {
	outputs := map[string]cty.Value{}
	module := p.root.Tree.Root
	for _, block := range module.All("output") {
		var value cty.Value
		if !p.view.Ask(module, block, func() { value = p.export(p.view.Output(p.view.Root(), block), 0) }) {
			value = cty.DynamicVal
		}
		if !value.IsNull() {
			outputs[block.Labels[0]] = value
		}
	}
	return cty.ObjectVal(outputs)
}

// valueOf returns the first of some arguments that an object sets, with the marks in it.
func (p *publication) valueOf(o *object, names []string) cty.Value {
	r, twin := o.instance.Resource, p.twin(o.instance)
	value := cty.DynamicVal
	for _, name := range names {
		// Under ignore_changes it has whatever it was first given, or what somebody has put there.
		if twin != nil && r.Block.Attribute(name) != nil && r.Ignores([]string{name}) == nil {
			p.view.Ask(r.Module, r.Block, func() { value = p.export(p.view.ValueAt(twin, name), 0) })
			break
		}
	}
	return value
}

// findable returns the objects of some resources that surely exist, and that a data source of another root could find.
func (r *Root) findable(resources ...*config.Resource) (found []*object) {
	for _, resource := range resources {
		if r.Catalog.Finders(resource.Type) != nil {
			found = append(found, r.objectsOf(resource)...)
		}
	}
	return slices.DeleteFunc(found, func(o *object) bool { return !o.instance.Sure() || !o.canBePlaced() })
}

// readers returns the other roots of a revision that may read the publication.
func (p *publication) readers(revision Revision) []*Root {
	var found []*Root
	if p.outputs != cty.NilVal {
		found = p.repository.With(revision, stateSearch(p.root.states()))
		if p.root.Unit != nil {
			found = slices.Concat(found, p.repository.Dependents(revision, p.root.Unit.File))
		}
	}
	if len(p.objects) > 0 {
		found = slices.Concat(found, p.repository.With(revision, lookupSearch(p.root.Catalog, p.objects)))
	}
	return p.others(found)
}
