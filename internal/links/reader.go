package links

// A reader is evaluated like any root, but with the attributes of some data sources filled in. Which those are can rest
// on other data sources, so each is matched against the publication when the interpreter first asks for it.

import (
	"maps"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/memo"
	"tflint-ruleset-lifecycle/internal/model"
)

// reader is another root, evaluated with a publication filled in.
type reader struct {
	from *publication
	root *Root
	view *model.View
	// outputs are those that it is given, which may be other than the publication's.
	outputs cty.Value
	// dependency is its link as a Terragrunt unit, or nil. inputsFail is set when the unit's own file fails on the
	// outputs.
	dependency *Link
	inputsFail bool
	reads      map[*lang.Instance]*read
}

// read is one instance of a data source that reads from the publication.
type read struct {
	Link
	asker *object
	// found and query are set for a lookup or a parameter.
	found *object
	query query
	// gives has the attributes that are filled in.
	gives config.Values
}

func (p *publication) readBy(root *Root, outputs cty.Value) *reader {
	r := &reader{from: p, root: root, outputs: outputs}
	given := root
	if outputs != cty.NilVal && p.root.Unit != nil && root.Unit != nil && root.Unit.DependsOn(p.root.Unit.File) {
		var inputs config.Inputs
		inputs, r.inputsFail = root.Unit.Given(p.root.Unit.File, outputs)
		given = root.with(inputs)
		r.dependency = &Link{Reader: root, Kind: Dependency}
	}
	r.view = given.Model().Supplied(r.attribute)
	return r
}

func (r *reader) attribute(instance *lang.Instance, name string) lang.Value {
	if found := r.readOf(instance); found != nil {
		if value, given := found.gives[name]; given && value.IsKnown() {
			return lang.FromCty(value, lang.ByLiteral)
		}
	}
	return nil
}

// all returns every read of the publication, in the order of the source.
func (r *reader) all() (reads []*read) {
	for _, resource := range r.root.Tree.Resources() {
		if r.canRead(resource) {
			for _, instance := range r.view.InstancesOf(resource) {
				if found := r.readOf(instance); found != nil {
					reads = append(reads, found)
				}
			}
		}
	}
	return reads
}

func (r *reader) canRead(resource *config.Resource) bool {
	isReader := stateReaders[resource.Type] != nil || r.root.Catalog.Reads(resource.Type) != nil
	return resource.Mode == config.Data && isReader
}

// readOf returns nil for an instance that does not read from the publication, or may mean something else.
func (r *reader) readOf(instance *lang.Instance) *read {
	if !r.canRead(instance.Resource) {
		return nil
	}
	return memo.Get(&r.reads, instance, func() *read {
		// One whose arguments lead back to itself finds this.
		r.reads[instance] = nil
		asker := r.root.object(r.view, instance)
		found := r.readState(asker)
		if found == nil {
			found = r.lookUp(asker)
		}
		if found != nil {
			found.Reader = r.root
			found.Data = instance.Resource
			found.asker = asker
		}
		return found
	})
}

func (r *reader) readState(asker *object) *read {
	if stateReaders[asker.typ()] == nil || r.outputs == cty.NilVal {
		return nil
	}
	wanted := r.root.placed(stateRead(asker.typ(), asker.arguments))
	fits := bestFit(r.from.root.states(), wanted)
	if fits < alike || r.from.isContested(wanted, fits, r.root) {
		return nil
	}
	found := &read{Link: Link{Kind: RemoteState, Doubtful: fits != same}, gives: config.Values{}}
	defaults, known := asker.at("defaults").keys()
	if !known {
		return found
	}
	outputs := config.Unknown(defaults)
	maps.Copy(outputs, r.outputs.AsValueMap())
	for _, attribute := range stateReaders[asker.typ()] {
		found.gives[attribute] = outputs.Object()
	}
	return found
}

func (r *reader) lookUp(asker *object) *read {
	p := r.from
	if !inOneStage(p.root, r.root) {
		return nil
	}
	for _, lookup := range r.root.Catalog.Reads(asker.typ()) {
		q := newQuery(lookup, asker.arguments)
		for _, o := range p.objects {
			if o.typ() != lookup.HeldType {
				continue
			}
			if fits := q.fit(o); fits >= alike {
				if fits = min(fits, o.placeFit(asker)); fits >= alike && !p.hasRival(q, o, asker) {
					return p.handOver(q, o, fits)
				}
			}
		}
	}
	return nil
}

// hasRival reports whether a query may find another object as well as this one.
func (p *publication) hasRival(q query, own, asker *object) bool {
	return p.anyFound(p.revision, q, asker, func(other *object) bool {
		if other.root.Name() == p.root.Name() && other.root.Environment == p.root.Environment {
			return other.id() != own.id()
		}
		return p.root.competes(other.root, asker.root)
	})
}

// handOver returns what a data source gets of the object that it finds: the value of a parameter, or else the mark.
func (p *publication) handOver(q query, o *object, fits fit) *read {
	found := &read{Link: Link{Kind: Lookup, Doubtful: fits != same}, found: o, query: q, gives: config.Values{}}
	for _, attribute := range q.Gives {
		found.Kind = Parameter
		found.gives[attribute] = p.valueOf(o, q.Values)
	}
	if marks := p.marksOf(o.instance); marks != nil {
		found.gives = marks
	}
	return found
}

// links returns each way in which the root reads the publication, once.
func (r *reader) links() (links []Link) {
	if r.dependency != nil {
		links = append(links, *r.dependency)
	}
	for _, found := range r.all() {
		links = lists.AppendNew(links, found.Link)
	}
	return links
}

// outputLinks returns those by which it reads outputs.
func (r *reader) outputLinks() []Link {
	return lists.Filter(r.links(), func(link Link) bool { return link.Kind == RemoteState || link.Kind == Dependency })
}

// Readers returns every link from the root as it is now. Unlike the other questions, it always looks for readers.
func (l *Links) Readers() (links []Link) {
	p := l.publish(Now, nil)
	p.inEveryStage = true
	p.objects = p.root.findable(p.root.Tree.Resources()...)
	if len(p.root.Tree.Root.Outputs) > 0 {
		p.outputs = p.evaluateOutputs()
	}
	for _, root := range p.readers(Now) {
		links = append(links, p.readBy(root, p.outputs).links()...)
	}
	return links
}

// ByName returns a lookup of another root that finds an instance of a resource by the whole of an argument, or nil.
func (l *Links) ByName(resource *config.Resource, argument string) *Link {
	p := l.publish(Now, nil)
	p.objects = p.root.findable(resource)
	for _, root := range p.readers(Now) {
		for _, found := range p.readBy(root, cty.NilVal).all() {
			if found.query.byName(argument) {
				return &found.Link
			}
		}
	}
	return nil
}
