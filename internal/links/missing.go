package links

// A reader's plans fail once an output or an object that it reads is gone. For an output that depends on how it is
// read:
//
//	local.network.vpc_id                  fails
//	try(local.network.vpc_id, null)       does not
//	var.legacy ? local.network.old : ""   does in some environments
//
// So the reader is evaluated twice, with the outputs of the base and with one of them taken out. An argument that fails
// only the second time needs that output. The same goes for a key of a map, or the end of a list, within an output.

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/plan"
)

// MissingOutput is an output that the change takes away, and that another root cannot do without.
type MissingOutput struct {
	Link
	Name string
	// Part is set when the output stays, and loses an element.
	Part bool
}

// MissingOutputs judges the readers as they are now, since one that the change mends will not fail.
func (l *Links) MissingOutputs() (missing []MissingOutput) {
	if len(l.own[Base].Tree.Root.Outputs) == 0 {
		return nil
	}
	p, now := l.bothOutputs()
	before := p.outputs.AsValueMap()
	var shrunk []string
	for _, name := range slices.Sorted(maps.Keys(before)) {
		if kept, stays := now[name]; !stays || !within(before[name], kept).RawEquals(before[name]) {
			shrunk = append(shrunk, name)
		}
	}
	if shrunk == nil {
		return nil
	}
	// An output whose block is gone is gone in every environment.
	isDeclared := func(name string) bool { return l.own[Now].Tree.Root.Outputs[name] != nil }
	p.inEveryStage = !slices.ContainsFunc(shrunk, isDeclared)
	for _, root := range p.readers(Now) {
		whole := p.readBy(root, p.outputs)
		links := whole.outputLinks()
		if len(links) == 0 || whole.inputsFail {
			continue
		}
		failing := whole.failures()
		for _, name := range shrunk {
			outputs := maps.Clone(before)
			delete(outputs, name)
			kept, stays := now[name]
			if stays {
				outputs[name] = within(before[name], kept)
			}
			if fails, surely := p.readBy(root, cty.ObjectVal(outputs)).failsBeyond(failing); fails {
				link := links[0]
				link.Doubtful = link.Doubtful || !surely
				missing = append(missing, MissingOutput{link, name, stays})
			}
		}
	}
	return missing
}

// within returns a value without the elements that a later one surely lacks.
func within(before, now cty.Value) cty.Value {
	if before.IsNull() || now.IsNull() {
		return before
	}
	switch {
	case before.Type().IsObjectType() && now.Type().IsObjectType():
		kept := map[string]cty.Value{}
		for name, value := range before.AsValueMap() {
			if now.Type().HasAttribute(name) {
				kept[name] = within(value, now.GetAttr(name))
			}
		}
		return cty.ObjectVal(kept)
	case before.Type().IsTupleType() && now.Type().IsTupleType():
		return cty.TupleVal(before.AsValueSlice()[:min(before.LengthInt(), now.LengthInt())])
	}
	return before
}

// failsBeyond reports whether an argument fails that is not among some, and whether a plan surely evaluates it.
func (r *reader) failsBeyond(known failures) (fails, surely bool) {
	if r.inputsFail {
		return true, true
	}
	for argument, isSure := range r.failures() {
		if _, did := known[argument]; !did {
			fails = true
			surely = surely || isSure
		}
	}
	return fails, surely
}

// MissingObject is an object that another root looks up, and will not find after the change.
type MissingObject struct {
	Link
	Object *plan.Object
	// Argument is the one whose new value hides an object that stays, or nil for one that goes.
	Argument []string
}

// MissingObjects judges the readers as they are now.
func (l *Links) MissingObjects(change *plan.Plan) (missing []MissingObject) {
	p := l.publish(Base, nil)
	planned := map[*object]*plan.Object{}
	for _, o := range change.Objects {
		if o.Before == nil || p.root.Catalog.Finders(o.Type()) == nil || !o.Before.Sure() {
			continue
		}
		old := p.root.object(change.Base.View, o.Before)
		isRenamed := o.Paired() && !o.Sometimes() && old.answersToMore(l.own[Now].object(change.Now.View, o.After))
		if (o.Action == plan.Delete || isRenamed) && old.canBePlaced() {
			p.objects = append(p.objects, old)
			planned[old] = o
		}
	}
	for _, root := range p.readers(Now) {
		for _, found := range p.readBy(root, cty.NilVal).all() {
			if found.query.Outlives || l.stillFinds(change, found) {
				continue
			}
			gone := MissingObject{Link: found.Link, Object: planned[found.found]}
			gone.Doubtful = gone.Doubtful || !found.asker.instance.Sure()
			if after := gone.Object.After; after != nil {
				gone.Argument = found.query.unmetBy(l.own[Now].object(change.Now.View, after))
			}
			missing = append(missing, gone)
		}
	}
	return missing
}

// answersToMore reports whether an object has a name or a tag that its successor surely lacks.
func (o *object) answersToMore(next *object) bool {
	var paths [][]string
	tags, _ := o.at(tagsArgument).keys()
	for _, tag := range tags {
		paths = append(paths, []string{tagsArgument, tag})
	}
	for _, argument := range o.facts.FoundBy(o.typ()) {
		paths = append(paths, []string{argument})
	}
	return slices.ContainsFunc(paths, func(path []string) bool {
		return compare(o.has(path...), next.has(path...)) == differs
	})
}

// unmetBy returns the argument of the first term that an object does not meet.
func (q query) unmetBy(o *object) []string {
	isUnmet := func(asked term) bool { return (query{terms: []term{asked}}).termsFit(o.has) == differs }
	return lists.Preferring(q.terms, isUnmet)[0].path[:1]
}

// stillFinds reports whether a lookup may find some object after the change, in this root or in another.
func (l *Links) stillFinds(change *plan.Plan, found *read) bool {
	q := found.query
	if slices.ContainsFunc(l.own[Now].objects(q.HeldType), func(o *object) bool { return q.fit(o) != differs }) {
		return true
	}
	// The object may have gone into a module that was not read.
	isNew := func(call *config.Call) bool { return change.Base.Tree.Counterpart(call) == nil }
	if slices.ContainsFunc(change.Now.Tree.UnreadCalls(), isNew) {
		return true
	}
	return l.anyFound(Now, q, found.asker, func(o *object) bool { return o.root.Name() != l.own[Now].Name() })
}
