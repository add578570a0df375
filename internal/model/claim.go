package model

// Some things can belong to only one object: a bucket's name, a port of a load balancer, a range in a VPC. An instance
// that asks for one makes a claim, which has a kind, a scope and a value:
//
//	resource "aws_lb_listener" "https" {   # kind
//	  load_balancer_arn = aws_lb.main.arn  # scope
//	  port              = 443              # value
//	}
//
// The catalogue's identities and unique names say which arguments those are. Two claims collide when all three are the
// same and the providers are close enough. That is one test, whether both are in one configuration, as for a duplicate,
// or one is in the base, as for a name that is taken. What differs is how two values are known to be equal, and a
// Likeness says that.

import (
	"fmt"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

// Claim is something that an instance asks for, and that only one object can have.
type Claim struct {
	By *lang.Instance
	// Identity has the kind.
	Identity catalog.Identity
	// Value is Argument's value, or an element of it, and Written is where that stands.
	Argument catalog.Path
	Value    lang.Value
	Written  *config.Attribute
	// Scope has those arguments of the identity's scope that are set.
	Scope []ScopeArgument

	view *View
}

// ScopeArgument is one of the values within which a claim is unique.
type ScopeArgument struct {
	Path  catalog.Path
	Value lang.Value
}

// UniqueName returns the naming facts of a resource, in the version of its provider that it is written for, or nil.
func (m *Model) UniqueName(r *config.Resource) *catalog.UniqueName {
	return m.Catalog.UniqueName(r.Type).Written(writtenIn(r))
}

// writtenIn returns a test of whether a resource has an argument.
func writtenIn(r *config.Resource) func(argument string) bool {
	return func(argument string) bool { return r.Block.Attribute(argument) != nil }
}

// writtenName is UniqueName for a resource that gives the name itself, and so claims it. For any other it is nil.
func (m *Model) writtenName(r *config.Resource) *catalog.UniqueName {
	if name := m.UniqueName(r); name != nil && r.Block.Attribute(name.Argument) != nil {
		return name
	}
	return nil
}

// Identities returns those of the catalogue that hold for a resource as it is written, with its unique name last.
func (m *Model) Identities(r *config.Resource) []catalog.Identity {
	has := writtenIn(r)
	identities := lists.Filter(m.Catalog.Identities(r.Type), func(i catalog.Identity) bool { return i.Fits(has) })
	if name := m.writtenName(r); name != nil {
		return append(identities, name.Identity())
	}
	return identities
}

// Claims returns what an instance claims under an identity, or may. Past a limit it returns none.
func (v *View) Claims(instance *lang.Instance, identity catalog.Identity) (claims []Claim) {
	whole := v.Ask(instance.Resource.Module, instance.Resource.Block, func() {
		var scope []ScopeArgument
		for _, path := range identity.Scope {
			for _, written := range v.ArgumentsOf(instance, path) {
				if isSet(written.Value) || lang.IsFailure(written.Value) {
					scope = append(scope, ScopeArgument{path, written.Value})
				}
			}
		}
		for _, path := range identity.Arguments {
			for _, written := range v.ArgumentsOf(instance, path) {
				for _, value := range v.OneOrMany(written.Value) {
					claims = append(claims, Claim{instance, identity, path, value, written.Attribute, scope, v})
				}
			}
		}
	})
	if !whole {
		return nil
	}
	return slices.DeleteFunc(claims, func(c Claim) bool { return !isSet(c.Value) })
}

// IsSure is false when the value may be null or an empty list, either of which claims nothing.
func (c Claim) IsSure() bool {
	unknown, is := c.Value.(*lang.Unknown)
	if !is {
		return true
	}
	switch unknown.Term.(type) {
	case *lang.Attribute, *lang.Input:
		return !unknown.Type.IsCollectionType()
	default:
		return unknown.Filled
	}
}

// MayTakeOver reports whether the instance may ask its create to adopt an object that is already there.
func (c Claim) MayTakeOver() bool { return c.view.Meets(c.By, c.Identity.Unless) != catalog.No }

// Likeness tells whether parts of a claim that is held, and of one that is wanted, are surely the same.
type Likeness struct {
	// Digest is equal for equal values. The fewer others share one, the fewer claims are compared.
	Digest       func(*lang.Interpreter, lang.Value) string
	SameValue    func(held, wanted lang.Value) bool
	SameProvider func(held, wanted *lang.Instance) bool
}

// Collide reports whether two claims of one kind and argument are surely to the same thing.
func (l Likeness) Collide(held, wanted Claim) bool {
	sameArgument := func(a, b ScopeArgument) bool {
		return slices.Equal(a.Path, b.Path) && l.SameValue(a.Value, b.Value)
	}
	inOneScope := (wanted.Identity.Within == catalog.Global || l.SameProvider(held.By, wanted.By)) &&
		slices.EqualFunc(held.Scope, wanted.Scope, sameArgument)
	return inOneScope && l.SameValue(held.Value, wanted.Value)
}

// ClaimIndex finds the claims that another collides with. Call its methods within a question.
type ClaimIndex struct {
	Likeness
	held map[string][]*Claim
}

// NewClaimIndex returns an empty index.
func NewClaimIndex(likeness Likeness) *ClaimIndex {
	return &ClaimIndex{likeness, map[string][]*Claim{}}
}

// Add records a claim as held.
func (x *ClaimIndex) Add(held Claim) {
	key := x.key(held)
	x.held[key] = append(x.held[key], &held)
}

// Colliding returns the held claims that are to the same thing, in the order in which they were added.
func (x *ClaimIndex) Colliding(wanted Claim) []*Claim {
	return lists.Filter(x.held[x.key(wanted)], func(held *Claim) bool { return x.Collide(*held, wanted) })
}

func (x *ClaimIndex) key(c Claim) string {
	var key strings.Builder
	// Versions of a provider may have one name under different arguments.
	if c.Identity.Name == nil {
		key.WriteString(c.Argument.String())
	}
	fmt.Fprintf(&key, " %s %q", c.Identity.Kind, x.Digest(c.view.Interpreter, c.Value))
	for _, argument := range c.Scope {
		fmt.Fprintf(&key, " %s %q", argument.Path, x.Digest(c.view.Interpreter, argument.Value))
	}
	return key.String()
}
