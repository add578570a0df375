package links

// Another root holds an object of this one when the object's ID reaches one of its holders. So each object in question
// gets a mark (publication.go), the readers are evaluated with what carries one, and the arguments of their holders are
// searched for the marks.

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/plan"
)

// Hold is a resource of another root that uses an object of this one, which cannot be deleted while it does.
type Hold struct {
	Link
	// Held is an instance of Owner.
	Owner    *Root
	Held     *lang.Instance
	Holder   *config.Resource
	Argument catalog.Path
}

// Holds returns what other roots hold of this one as it is now.
func (l *Links) Holds() []Hold {
	var held []*lang.Instance
	own := l.own[Now]
	for _, r := range own.Tree.Resources() {
		if r.Mode == config.Managed && own.Catalog.Held(r.Type) != nil {
			held = append(held, own.asGiven().InstancesOf(r)...)
		}
	}
	return l.holdsOn(Now, held)
}

// InUse returns what other roots hold of the objects that a plan destroys. A reader holds what it held in the base
// until it has been applied itself, so it makes no difference what the change does to it.
func (l *Links) InUse(p *plan.Plan) []Hold {
	if l.own[Base] == nil {
		return nil
	}
	var doomed []*lang.Instance
	for _, o := range p.Doomed() {
		if !o.Sometimes() && o.Before.Sure() {
			doomed = append(doomed, o.Before)
		}
	}
	return l.holdsOn(Base, doomed)
}

func (l *Links) holdsOn(revision Revision, held []*lang.Instance) (holds []Hold) {
	if len(held) == 0 {
		return nil
	}
	p := l.publish(revision, held)
	if outputs := p.evaluateOutputs(); p.marksIn(outputs) != nil {
		p.outputs = outputs
	}
	types := map[string]bool{}
	for _, instance := range held {
		types[instance.Resource.Type] = true
	}
	mayHandOver := slices.DeleteFunc(p.root.Tree.Resources(), func(r *config.Resource) bool {
		return !types[r.Type] && p.root.Catalog.ParameterValues(r.Type) == nil
	})
	p.objects = lists.Filter(p.root.findable(mayHandOver...), p.handsOverMark)
	for _, root := range p.readers(revision) {
		holds = append(holds, p.readBy(root, p.outputs).holds(types)...)
	}
	return holds
}

func (p *publication) handsOverMark(o *object) bool {
	_, isMarked := p.marks[o.id()]
	return isMarked || p.marksIn(p.valueOf(o, p.root.Catalog.ParameterValues(o.typ()))) != nil
}

// holds returns one for each holder's block, held object and link. It takes the types of the objects with a mark.
func (r *reader) holds(types map[string]bool) (holds []Hold) {
	links := r.links()
	if len(links) == 0 {
		return nil
	}
	// A mark that no data source gives has come by a dependency, which is the first link.
	linkOf := slices.Repeat(links[:1], len(r.from.marked))
	for _, found := range slices.Backward(r.all()) {
		for _, at := range r.from.marksIn(found.gives.Object()) {
			linkOf[at] = found.Link
		}
	}
	for _, holder := range r.root.Tree.Resources() {
		rows := r.root.Model().Catalog.Holders(holder.Type)
		if holder.Mode != config.Managed || len(rows) == 0 {
			continue
		}
		var own []Hold
		for _, instance := range r.view.InstancesOf(holder) {
			for _, row := range rows {
				if types[row.HeldType] {
					own = append(own, r.holdsThrough(instance, row, linkOf)...)
				}
			}
		}
		holds = append(holds, lists.DistinctBy(own, func(hold Hold) *lang.Instance { return hold.Held })...)
	}
	return holds
}

func (r *reader) holdsThrough(holder *lang.Instance, row catalog.Holder, linkOf []Link) (holds []Hold) {
	p := r.from
	for _, written := range r.view.ArgumentsOf(holder, row.Argument) {
		var origins []lang.Origin
		var elements []lang.Value
		r.view.Ask(holder.Resource.Module, holder.Resource.Block, func() {
			origins = r.view.Origins(written.Value, lang.Elements)
			elements = r.view.OneOrMany(written.Value)
		})
		for _, origin := range origins {
			s, _ := lang.TextOf(origin.Value)
			for _, at := range p.marksIn(cty.StringVal(s)) {
				held := p.marked[at]
				if held.Resource.Type != row.HeldType || p.root.asGiven().Meets(held, row.ReleasedWhen) != catalog.No {
					continue
				}
				hold := Hold{linkOf[at], p.root, held, holder.Resource, row.Argument}
				// Any other origin is only one of the things that the argument may be.
				isSure := slices.ContainsFunc(elements, func(v lang.Value) bool { return lang.Spells(v, s) })
				hold.Doubtful = hold.Doubtful || !isSure || !row.Verified || !holder.Sure()
				holds = append(holds, hold)
			}
		}
	}
	return holds
}
