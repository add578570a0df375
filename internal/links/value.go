package links

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

// An output that stays can do harm by its new value, though only at the next apply of a root that reads it:
//
//	 output "stage" {                 resource "aws_s3_bucket" "orders" {
//	-  value = "test"                   bucket = "orders-${data.terraform_remote_state.base.outputs.stage}"
//	+  value = "live"                 }
//
// So each reader is evaluated with the old values and with the new, and the two readings of its stores are compared.
// That is less than a plan of the reader, and so it only says which stores are at stake.

// Reached is a store of another root that the new values of the outputs may replace.
type Reached struct {
	Reader *Root
	Store  *config.Resource
}

// StoresReached judges the readers as they are now.
func (l *Links) StoresReached() (reached []Reached) {
	if len(l.own[Base].Tree.Root.Outputs) == 0 {
		return nil
	}
	p, now := l.bothOutputs()
	// One that goes is for MissingOutputs.
	next := config.Values{}
	for name, old := range p.outputs.AsValueMap() {
		next[name] = old
		if value, stays := now[name]; stays {
			next[name] = value
		}
	}
	if next.Object().RawEquals(p.outputs) {
		return nil
	}
	for _, root := range p.readers(Now) {
		if was := p.readBy(root, p.outputs); len(was.outputLinks()) > 0 {
			for _, store := range was.storesReplacedIn(p.readBy(root, next.Object())) {
				reached = append(reached, Reached{root, store})
			}
		}
	}
	return reached
}

// storesReplacedIn returns the stores that lose an instance in another reading of the same root, or have another value
// there for an argument that replaces them.
func (r *reader) storesReplacedIn(next *reader) []*config.Resource {
	twinOf := next.view.Twins()
	comparison := &lang.Comparison{Before: r.view.Interpreter, After: next.view.Interpreter}
	isReplaced := func(old *lang.Instance) (replaced bool) {
		resource, twin := old.Resource, twinOf(old)
		if store, _ := r.view.StoreOf(old); store == nil || twin == nil {
			return store != nil
		}
		shape := r.root.Catalog.ResourceShape(resource.Type)
		differs := func(name string) bool {
			canReplace := shape.Replacing(name) == catalog.Always && resource.Ignores([]string{name}) == nil
			return canReplace && comparison.Compare(r.view.ValueAt(old, name), next.view.ValueAt(twin, name)) > lang.Unclear
		}
		defer next.view.StartQuestion()()
		r.view.Ask(resource.Module, resource.Block, func() { replaced = slices.ContainsFunc(r.view.Body(old).Keys, differs) })
		return replaced
	}
	return lists.Filter(r.root.Tree.Resources(), func(resource *config.Resource) bool {
		mayStore := resource.Mode == config.Managed && r.root.Catalog.Store(resource.Type) != nil
		return mayStore && slices.ContainsFunc(r.view.InstancesOf(resource), isReplaced)
	})
}
