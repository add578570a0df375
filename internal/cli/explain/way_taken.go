package explain

import (
	"fmt"
	"regexp"
	"slices"

	"tflint-ruleset-lifecycle/internal/graph"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/phrase"
	"tflint-ruleset-lifecycle/rules"
)

// nameTaken is the way out of a create whose name another object has. That is another block's, the one from before a
// rename, the one that is being replaced, or one that the state does not know.
func nameTaken(s *subject) *advice {
	a := found("The cloud would not create %s, since another object has its name.", s.name())
	if duplicate, other := s.duplicate(); other != nil {
		return a.twoBlocks(s, duplicate, other)
	} else if old := s.predecessor(); old != nil {
		return a.renamed(s, old)
	} else if s.isReplacedUnderOneName() {
		return a.replacedFirst(s)
	}
	if s.site == nil || s.site.base == nil {
		a.do("If its block was renamed, or has a new key, go back to the old address or add a moved block. " +
			"Do not apply before that: the apply deletes the object at the old address.")
	}
	a.do("See whether the state has this address. If so, the other is its own old object, which is being replaced "+
		"under create_before_destroy: undo the edit that the plan marks with \"forces replacement\".",
		s.command("state", "list", s.spelt()))
	a.adopt(s)
	if s.canBeRenamed() {
		return a.do("Or give this one another name. If the state has the address, that replaces the live object." +
			readThePlan)
	}
	return a.do("If it is someone else's, do not import it or delete it: " +
		"settle with its owner who is to have the name.")
}

// valueTaken is the same for what is not a name: a port, a priority, a route, a rule.
func valueTaken(s *subject) *advice {
	a := found("Another object already has the port, priority, route or other value that %s asks for.", s.name())
	if duplicate, other := s.duplicate(); other != nil {
		return a.twoBlocks(s, duplicate, other)
	}
	a.do("Plan. If that shows the other object giving the value up, or already gone, apply again.", s.command("plan"))
	a.adopt(s)
	return a.do("If they are two objects, give this one a value that is free. That may replace the live object." +
		readThePlan)
}

// pendingDeletion is the way out of a create whose name a deleted store keeps, for as long as it can be recovered.
func pendingDeletion(s *subject) *advice {
	a := found("An object with the name of %s was deleted, and the cloud still keeps it and its data for a time.",
		s.name())
	return a.do("Restore or recover it in the cloud, before that time is up. Purging it would lose the data for good.").
		do("Import it, with the ID that the provider's page on this type describes.", s.command("import",
			s.spelt(), "ID")).
		do("Plan. It must not replace it.", s.command("plan"))
}

// quotedID takes no ID that would be an option to the engine, or that zsh would expand to the path of a program.
var quotedID = regexp.MustCompile(`with the ID ?"([^" =-][^" ]*)"`)

// adopt adds the steps for an object that is the user's, and that the state lacks.
func (a *advice) adopt(s *subject) {
	id, how := "ID", " The provider's page on this type says what its ID is."
	if match := quotedID.FindStringSubmatch(s.glued); match != nil {
		id = match[1]
		how = ""
	}
	a.do("If the state lacks it, check that this is the right backend and workspace. "+
		"If the object is yours and no state has it, import it. The plan after that must not replace it."+how,
		s.command("import", s.spelt(), id), s.command("plan"))
}

// duplicate returns another instance of the source that claims the same object.
func (s *subject) duplicate() (model.Duplicate, *lang.Instance) {
	if s.site == nil || s.site.now.instance == nil {
		return model.Duplicate{}, nil
	}
	own := s.site.now.instance.Address()
	for _, d := range s.site.now.Duplicates() {
		if d.Second.Address().Overlaps(own) {
			return d, d.First
		} else if d.First.Address().Overlaps(own) {
			return d, d.Second
		}
	}
	return model.Duplicate{}, nil
}

func (a *advice) twoBlocks(s *subject, d model.Duplicate, other *lang.Instance) *advice {
	a.found("%s has the same %s, at %s.", other.Address(), d.Written.Name, placeOf(other.Resource))
	if s.canBeRenamed() {
		a.do(fmt.Sprintf("Give %s another %s, or take it out if one object is enough.", s.name(), d.Written.Name))
		return a.do("Plan. If the state has "+s.name()+" already, that may replace the live object.", s.command("plan"))
	}
	a.do(fmt.Sprintf("Leave %s as it is, and undo the edit that made %s claim the same object.",
		other.Address(), s.name()), s.diffBase()...)
	return a.do("Plan. It must delete and replace neither.", s.command("plan"))
}

// renamed is for a block with a new address. The engine ran the create beside the delete of the old address, so that
// may have gone through.
func (a *advice) renamed(s *subject, old *namesake) *advice {
	from, condition := old.address.String(), "If the state has it"
	if old.sure {
		a.found("%s had that name in %s, and is gone from the source.", from, s.site.Applied.Name)
	} else {
		a.found("%s is gone from the source since %s. The source does not show whether it has that name.", from,
			s.site.Applied.Name)
		condition += ", and the two are meant to be one object"
	}
	gone := "apply again."
	if !s.isDisposable() {
		gone = "do not apply yet: that would make an empty one. Restore it from its last backup or snapshot at " +
			"once, and import it."
	}
	wasDeleted := func(o *object) bool { return o.deleted && o.address.Overlaps(old.address) }
	if slices.ContainsFunc(s.run.objects, wasDeleted) {
		return a.found("The same apply has deleted it.").do("Since the old object is gone, " + gone)
	}
	return a.do("The same apply set out to delete the old object. See whether the state still has it.",
		s.command("state", "list", from)).
		do(condition+", add this to the root module:", rules.MovedBlock(from, s.spelt())...).
		do("Plan. It must show a move, and neither a delete nor a replacement.", s.command("plan")).
		do("If the old object is gone, " + gone)
}

// isReplacedUnderOneName reports whether the instance was there before, and its successor is made first.
func (s *subject) isReplacedUnderOneName() bool {
	if s.object != nil && s.object.replaced && !s.object.deleted && s.site == nil {
		return true
	} else if !s.createsFirst() || s.site.now.instance == nil {
		return false
	}
	now, base := s.site.now, s.site.base
	if base == nil || base.instance == nil {
		return s.object != nil && s.object.replaced
	}
	return slices.Equal(now.nameParts(now.instance), base.nameParts(base.instance))
}

func (a *advice) replacedFirst(s *subject) *advice {
	flag, resource := "create_before_destroy", s.declared()
	if resource != nil && s.site.now.Graph.Flag(resource).Kind == graph.Inherited {
		flag += ", which it inherits from " + s.site.now.Graph.Flag(resource).From.Address() + ","
	}
	a.found("That is its own old object: it is being replaced, and %s makes the new one first.", flag)
	if !s.isDisposable() {
		a.found("This failure is all that has kept the apply from deleting %s.", s.loss())
	}
	if a.keep(s); !s.canBeRenamed() {
		return a
	}
	how := "Give it another name."
	if resource != nil && s.site.now.Name(resource).Fixed {
		how = s.newName(s.site.now.Name(resource))
	}
	return a.do("Or, if the live object is to be replaced: " + phrase.Lowered(how) + readThePlan)
}
