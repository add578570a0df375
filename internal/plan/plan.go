// Package plan answers what applying one revision of a configuration over another does to each instance, and in which
// order, with no state and no provider. The answer is plain data, which the change rules and the forecast only read.
//
// Given this edit, with a listener that takes the ARN of the certificate:
//
//	 resource "aws_acm_certificate" "site" {
//	-  domain_name = "example.com"
//	+  domain_name = "www.example.com"
//
// the plan replaces the certificate because of domain_name, updates the listener through the certificate, and orders
// the delete before the update. build.go lists the steps that get there. What the source cannot tell is Unknown.
package plan

import (
	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/graph"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

// Plan is a change as one engine would carry it out. It is not safe for concurrent use.
type Plan struct {
	// Comparer has the two revisions, and answers further questions about their values.
	*Comparer
	Engine Engine
	// EnginesDiffer is set when the other engine would make another plan.
	EnginesDiffer bool
	// Moves is what the moved, removed and import blocks of the new revision say.
	Moves *config.Moves
	// Objects has every instance of both revisions: those of the base in its order, and then the new ones.
	Objects []*Object
	// Declares has the objects at the address of each block of the new revision.
	Declares map[*config.Resource][]*Object
	// Order is nil when nothing is destroyed, or when it is too large to work out.
	Order *Order
	// RemovedUnread has the calls of the base that were not read, and whose contents are surely deleted.
	RemovedUnread []*config.Call
	// UnreadMoves has the moved blocks that are missing for those of them that have only been given a new label.
	UnreadMoves []*Move
}

// Doomed returns the objects that are surely deleted, and of a type whose delete is refused while something holds it.
func (p *Plan) Doomed() []*Object {
	return lists.Filter(p.Objects, func(o *Object) bool {
		return o.Destroyed && !o.MayBeRetained && p.Base.Catalog.Held(o.Type()) != nil
	})
}

// Engine is one of the two programs that apply a configuration.
type Engine string

// The engines differ in whether a module call that gains or loses count moves by itself, and in what a removed block
// does by default.
const (
	Terraform Engine = "Terraform"
	OpenTofu  Engine = "OpenTofu"
)

// Action is what an apply does to one instance.
type Action int

const (
	// Unknown is any action that the source does not settle.
	Unknown Action = iota
	// NoOp leaves alone an instance that both revisions have. Update and Replace each do more than the one before.
	NoOp
	// Update changes the object in place.
	Update
	// Replace deletes the object and creates another.
	Replace
	// Create makes an object that the base does not have.
	Create
	// Delete removes one that it has.
	Delete
	// Forget takes the object out of the state, and leaves it in the cloud.
	Forget
)

func (a Action) String() string {
	return [...]string{"unknown", "no-op", "update", "replace", "create", "delete", "forget"}[a]
}

// Object is one instance of a managed resource, in either revision or both.
type Object struct {
	// Before is nil for one that is new, and After for one that is gone.
	Before, After *lang.Instance
	// Address is where the state has it once all moves are made.
	Address config.Address
	// Declared is the block that the new revision has there, or nil. An instance can go while its block stays.
	Declared *config.Resource
	// Unmatched is set when it cannot be told what the other revision has at its address. Imported is the case of
	// that in which an import block may fill it.
	Unmatched, Imported bool

	Action Action
	// MayBeReplaced is false when the action is known to be no replacement, though it may be Unknown.
	MayBeReplaced bool
	// InDoubt is an edited argument of a store or of a held type, if nothing says whether that replaces it.
	InDoubt catalog.Path
	// Cause is why it is updated or replaced, or may be.
	Cause Cause
	// Edit is the text that was changed to bring the action about. Its Written is nil when there is none left. Only
	// what goes or is replaced has one, unless Options asks for updates.
	Edit Feed
	// Chain has the instances by which that edit reaches this one, the nearest first.
	Chain []Link
	// Destroyed is set when the object of the base is surely deleted, by itself or in a replacement. Flag is then the
	// create_before_destroy under which that happens.
	Destroyed bool
	Flag      graph.Flag
	// MayBeRetained is set when the provider may skip that delete, as under skip_destroy.
	MayBeRetained bool
	// Store is what it holds that no apply can bring back, or nil. SurelyStores is false if that rests on an unknown.
	Store        *catalog.Store
	SurelyStores bool

	// Rename is set for a deleted object that only seems to have a new address. Formerly leads back from its successor.
	Rename   *Rename
	Formerly *Object
	// Instead is a created object that a deleted one may be meant to be, since their names are not known to differ.
	// Movable is false when a moved block between the two is known to be wrong.
	Instead *Object
	Movable bool
}

// Cause is why an object is updated or replaced.
type Cause struct {
	// Argument is the argument that differs, or replace_triggered_by.
	Argument catalog.Path
	// Through is the other object whose new ID the argument takes, or that triggers the replacement. It is nil when the
	// argument itself has a new value.
	Through *Object
	// FromProvider is the argument of the provider's block that gives the object's own a new value, or nil.
	FromProvider catalog.Path
	// Sometimes is set when the argument differs only for some values of an input that was not given.
	Sometimes bool
}

// triggerArgument is the Argument of a replacement that replace_triggered_by asks for.
const triggerArgument = "replace_triggered_by"

// Instance returns the instance in the newer revision that has the object.
func (o *Object) Instance() *lang.Instance {
	if o.After != nil {
		return o.After
	}
	return o.Before
}

// Resource returns the block of that instance.
func (o *Object) Resource() *config.Resource { return o.Instance().Resource }

// Type returns the type of resource at its address.
func (o *Object) Type() string { return o.Address.Resource.Type }

// Paired reports whether both revisions surely have the object.
func (o *Object) Paired() bool { return o.Before != nil && o.After != nil && !o.Unmatched }

// Moved reports whether the object of the base is carried to another address.
func (o *Object) Moved() bool { return o.Before != nil && o.Before.Address().ID() != o.Address.ID() }

// Made reports whether the apply surely creates an object at this address, first or again.
func (o *Object) Made() bool { return o.Action == Create || o.Action == Replace }

// Stands reports whether an object of the base is surely there after the apply.
func (o *Object) Stands() bool { return o.Action == Forget || o.Paired() && !o.MayBeReplaced }

// Origin returns the object whose edit sets off this one's action: itself, or the first of those that pass it on.
func (o *Object) Origin() *Object {
	seen := map[*Object]bool{}
	for next := o.Cause.Through; next != nil && next.Paired() && !seen[next]; next = o.Cause.Through {
		seen[o] = true
		o = next
	}
	return o
}

// Sometimes reports whether the object is replaced only for some values of an input.
func (o *Object) Sometimes() bool { return o.Action == Replace && o.Origin().Cause.Sometimes }

// CreatedFirst reports whether a destroyed object goes last, under create_before_destroy. A flag that only an unread
// module could pass on is taken to be absent.
func (o *Object) CreatedFirst() bool { return o.Flag.Kind != graph.Unset && o.Flag.Unread == nil }

// Doubtful reports whether the object's delete might not happen, or not where the order has it.
func (o *Object) Doubtful() bool { return o.Flag.Kind == graph.Possible || o.Sometimes() }
