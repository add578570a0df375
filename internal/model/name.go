package model

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/memo"
)

// With create_before_destroy, the new object is made while the old one still has its name. That fails unless the name
// changes with whatever replaces the object. Here a new port replaces the target group, and the name stays:
//
//	name = "web-${var.env}"
//	port = var.port
//
// So the name and each replacing argument are traced to what they are made from. A name that is made from the same
// things, or from a hash of them, follows the replacement. Any other is fixed.

// Name is what is known of a resource's unique name.
type Name struct {
	// Fixed is true when a replacement can have the same name. The other fields are set only then.
	Fixed bool
	*catalog.UniqueName
	Written *config.Attribute
	// Replacer is an argument set in the block that replaces the resource and leaves the name, or nil.
	Replacer catalog.Path
	// Replacing has all the arguments set in the block that replace it. It is given along with Replacer.
	Replacing []catalog.Path
	// Doubtful is true when the name has a part that only an API or an unread module knows.
	Doubtful bool
}

// naming is the analysis of names.
type naming struct {
	*Model
	// open notes the known scalars that each value is made from, as well as its references.
	open, given *View
	known       map[*config.Resource]Name
}

func (m *Model) newNaming() *naming {
	open := m.newView(lang.Options{Inputs: m.environment.Open(), Leaves: true})
	return &naming{Model: m, open: open, given: m.AsGiven()}
}

// Name returns what is known of a resource's unique name. Where its instances differ, it is that of the worst.
func (m *Model) Name(r *config.Resource) Name {
	unique := m.writtenName(r)
	if unique == nil || r.Mode != config.Managed {
		return Name{}
	}
	n := m.naming()
	return memo.Get(&n.known, r, func() (worst Name) {
		for _, instance := range n.open.InstancesOf(r) {
			if name := n.of(instance, unique); name.Replacer != nil {
				return name
			} else if name.Fixed {
				worst = name
			}
		}
		return worst
	})
}

func (n *naming) of(instance *lang.Instance, unique *catalog.UniqueName) Name {
	r, argument := instance.Resource, catalog.Path{unique.Argument}
	name := Name{Fixed: true, UniqueName: unique, Written: r.Block.Attribute(unique.Argument)}
	sources := n.open.influenceOn(instance, argument)
	if !sources.set || slices.ContainsFunc(sources.references, renews) {
		return Name{}
	}
	name.Doubtful = !sources.whole || slices.ContainsFunc(sources.references, isOpaque)
	replacer, follows := n.unfollowedReplacer(instance, unique, sources)
	if follows {
		return Name{}
	}
	if replacer == nil || !sources.whole {
		return name
	}
	// A name does not count that gives way to a prefix for some inputs, or that is null as they stand.
	prefixed := n.open.influenceOn(instance, catalog.Path{unique.Prefix}).set
	if !prefixed && slices.ContainsFunc(n.given.values(r, argument), isSet) {
		name.Replacer = replacer
		name.Replacing = lists.Filter(slices.Concat(unique.Replacers, unique.Incidental), func(at catalog.Path) bool {
			return n.open.influenceOn(instance, at).set && r.Ignores(at) == nil
		})
	}
	return name
}

// isSet reports whether providers may take a value for an argument that is given. Older modules write "" for null.
func isSet(value lang.Value) bool {
	if text, isText := value.(lang.Text); isText {
		return text.S != ""
	}
	return !lang.IsNull(value) && !lang.IsFailure(value)
}

// unfollowedReplacer picks an argument that replaces the resource without changing its name, and reports whether
// the name was instead made to follow what replaces it. Once it follows something, a literal does not count
// against it, and with a hash nothing does: its author has chosen what is expected to change.
func (n *naming) unfollowedReplacer(
	instance *lang.Instance, unique *catalog.UniqueName, name influence,
) (catalog.Path, bool) {
	var first, varying catalog.Path
	r, follows := instance.Resource, false
	for at, replacer := range slices.Concat(unique.Replacers, unique.Incidental) {
		sources := n.open.influenceOn(instance, replacer)
		if !sources.set || r.Ignores(replacer) != nil {
			continue
		}
		shared, hashed := n.open.shares(name, sources)
		incidental := at >= len(unique.Replacers)
		switch {
		case hashed, !incidental && fingerprints(name.references, sources.references):
			return nil, true
		case shared && !incidental:
			follows = true
			continue
		case shared && isPlainReference(r.Block.Attribute(replacer[0])):
			// A description that only repeats the name changes with it.
			continue
		case varying == nil && !incidental && sources.varies():
			varying = replacer
		}
		if first == nil || n.repeats(r, unique, first) {
			first = replacer
		}
	}
	switch {
	case varying != nil:
		return varying, false
	case follows:
		// What is left is not worth a finding, but is reason enough not to set the flag.
		return nil, first == nil
	case first == nil && r.Lifecycle("replace_triggered_by") != nil:
		return catalog.Path{"replace_triggered_by"}, false
	}
	return first, false
}

func isPlainReference(argument *config.Attribute) bool {
	if argument == nil {
		return false
	}
	_, is := config.Unwrap(argument.Expr).(*hclsyntax.ScopeTraversalExpr)
	return is
}

// repeats reports whether a name repeats an argument's value, as "web-8080" does a port. Whoever changes the one
// changes the other, so another argument makes a better example.
func (n *naming) repeats(r *config.Resource, unique *catalog.UniqueName, argument catalog.Path) bool {
	value := n.given.text(r, argument)
	return value != "" && strings.Contains(n.given.text(r, catalog.Path{unique.Argument}), value)
}

// fingerprints reports whether a name has one computed attribute of the object that gives the content by another,
// as a certificate's serial number goes with its body, or an image's name with its id.
func fingerprints(name, content []lang.Origin) bool {
	return slices.ContainsFunc(name, func(part lang.Origin) bool {
		isComputed := part.Kind == lang.FromInstance && isOpaque(part)
		return isComputed && slices.ContainsFunc(content, func(o lang.Origin) bool {
			return o.Resource() == part.Resource() && o.Name != part.Name && !o.Written
		})
	})
}

// renews reports whether a value is made anew on each apply, or whenever something chosen for the purpose changes.
func renews(o lang.Origin) bool {
	if call, computed := lang.TermOf[*lang.Operation](o.Value); computed && o.Kind == lang.FromText {
		return call.Op.IsFreshEachRun()
	} else if o.Kind != lang.FromInstance || o.Written {
		return false
	}
	r := o.Resource()
	return slices.ContainsFunc([]string{"keepers", "triggers", "triggers_replace"}, writtenIn(r)) ||
		r.Lifecycle("replace_triggered_by") != nil || r.Type == "time_rotating"
}

func isOpaque(o lang.Origin) bool {
	if o.Kind != lang.FromInstance {
		return o.Kind == lang.FromUnread
	}
	return !o.Written && !strings.HasPrefix(o.Resource().Type, "random_")
}
