package explain

import (
	"fmt"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/phrase"
)

// inUse is the way out of a delete that the cloud refuses, since something holds the object.
func inUse(s *subject) *advice {
	return found("The cloud will not delete %s while something uses it.", s.name()).release(s)
}

// stillInUse is for a delete that has not ended. Many are just slow, so it speaks only of a type that can be held.
func stillInUse(s *subject) *advice {
	if s.hasAddress() && s.catalog.Held(s.address.Resource.Type) == nil {
		return nil
	}
	a := found("The delete of %s has neither ended nor failed. It may just be slow, but a provider also retries while "+
		"something uses the object.", s.name())
	return a.do("Wait for the error, or interrupt once, so that the state is saved. Go on only if it is in use.").
		release(s)
}

// release adds what holds the object, and the steps after which nothing does.
func (a *advice) release(s *subject) *advice {
	a.nameHolders(s)
	const outside = "Find what else uses it, in the error or the cloud's console. That may belong to another state, " +
		"or have been made by a service. Make it let go, and run again, which deletes the object."
	switch {
	case s.isDeposed() && s.isDisposable():
		a.found("Its successor exists already. It is the old, deposed object that cannot be deleted.")
		return a.do("Point whatever uses the old object at the new one.").
			do("Apply again. That deletes the old object.", s.command("apply"))
	case s.isStore(), s.isDeposed():
		return a.keep(s).
			do("Only if its data is meant to go: copy what you need, make its holders let go, and run again. " +
				"That deletes " + s.loss() + ".")
	case s.isTornDown():
		return a.do("A destroy deletes the holders in this state first. " + outside)
	case s.isRemoved():
		return a.releaseRemoved(s).do("If it is still in use, " + phrase.Lowered(outside))
	case s.createsFirst():
		a.found("It has create_before_destroy, so the holders that refer to it move before the delete.")
		return a.do(outside)
	case s.site != nil:
		a.createFirst(s)
	default:
		a.do("If it is being replaced, and that was not meant or it holds data, undo the edit that replaces it.")
		a.do("For any other replacement, set create_before_destroy = true in its lifecycle block, and apply again. " +
			"That replaces the live object, and for a moment there are two, which cannot have one name." + readThePlan)
		a.do("If its block was removed, put that back and apply, which moves what uses it. " +
			"Remove it in a second apply.")
	}
	return a.do("If this is a destroy, or it is still in use, " + phrase.Lowered(outside))
}

func (a *advice) releaseRemoved(s *subject) *advice {
	if next := s.successor(); next != nil && next.sure {
		return a.keep(s)
	}
	return a.do("Put it back in the source as it was, and leave its holders as they are now.", s.showBase()...).
		do("Apply. That moves the holders off it.", s.command("apply")).
		do("Take it out again, and apply. That deletes "+s.loss()+".", s.command("apply"))
}

// createFirst adds the steps that make the successor before the delete.
func (a *advice) createFirst(s *subject) {
	now := s.site.now
	if now.Name(now.resource).Fixed && !s.canBeRenamed() {
		a.found("A successor could not have its name, and another name may cost data.").keep(s)
		return
	}
	a.do("If the replacement was not meant, undo the edit that the plan marks with \"forces replacement\", "+
		"and stop here.", s.diffBase()...)
	where := "Otherwise add this to its block at " + placeOf(now.resource)
	if !now.resource.Module.Owned() {
		where = "Otherwise use a version or a copy of " + now.resource.Module.Call.Address() +
			" that has this in the block"
	}
	if !s.isDisposable() {
		where = strings.Replace(where, "Otherwise", "Only if it holds no data,", 1)
	}
	a.do(where+":", "lifecycle {", "  create_before_destroy = true", "}")
	if held := s.catalog.Held(now.resource.Type); held != nil && held.Caveat != "" {
		a.found("%s", held.Caveat)
	}
	for _, obstacle := range now.Obstacles(now.resource) {
		switch r := obstacle.Resource; {
		case !obstacle.Name.Fixed:
			a.found("With that flag, the destroy-time provisioner of %s no longer runs.", r.Address())
		case r != now.resource:
			a.found("%s would inherit that flag and has a fixed name, so it could no longer be replaced.", r.Address())
		default:
			a.do("The two objects cannot have one name. " + s.newName(obstacle.Name))
		}
	}
	a.do("Apply. That replaces the live object: it makes the new one, moves the holders to it, "+
		"and deletes the old one."+readThePlan, s.command("apply"))
}

// canBeRenamed reports whether neither the object holds data, nor anything that a new name would replace along with it.
func (s *subject) canBeRenamed() bool {
	r := s.declared()
	return s.isDisposable() && (r == nil || s.site.now.Replacements().StoreLostByNewName(r) == nil)
}

// newName says how an object takes another name, and what goes with it.
func (s *subject) newName(name model.Name) string {
	now := s.site.now
	replaced := now.Replacements().ReplacedByNewName(now.resource)
	text := "Change its " + name.Argument
	if name.Prefix != "" {
		text += ", or use " + name.Prefix + " instead"
	}
	if len(replaced) > 0 {
		return text + ". That also replaces " + addressesOf(replaced) + "."
	}
	return text + "."
}

// maxHolders is the most that are listed.
const maxHolders = 8

func (a *advice) nameHolders(s *subject) {
	if s.site == nil {
		return
	}
	now, base := s.site.now, s.site.base
	var holders []string
	current := map[string]bool{}
	for _, link := range now.links() {
		current[link.Holder.Address().ID()] = true
		holders = append(holders, fmt.Sprintf("%s holds it by %s, at %s.",
			link.Holder.Address(), link.Row.Argument, placeOf(link.Holder.Resource)))
	}
	for _, link := range base.links() {
		if !current[link.Holder.Address().ID()] {
			holders = append(holders,
				fmt.Sprintf("%s held it by %s in %s.", link.Holder.Address(), link.Row.Argument, s.site.Applied.Name))
		}
	}
	for _, u := range now.Untracked() {
		if u.Held == now.resource {
			holders = append(holders, fmt.Sprintf("%s may hold it by %s, at %s, "+
				"but will not follow it to a successor. Make that argument a plain reference, "+
				"and do not ignore its changes.", u.Holder.Address(), u.Argument, placeOf(u.Holder)))
		}
	}
	holders = slices.Compact(holders)
	switch {
	case len(holders) == 0:
		a.found("No holder of a known kind is in this source.")
	case len(holders) > maxHolders:
		holders = append(holders[:maxHolders], fmt.Sprintf("So do %d more.", len(holders)-maxHolders))
	}
	a.findings = append(a.findings, holders...)
}

// links returns the links by which other instances hold the subject.
func (s *side) links() (links []model.Link) {
	if s == nil || s.instance == nil {
		return nil
	}
	var holders []*config.Resource
	for _, hold := range s.EveryHold() {
		if hold.Held == s.resource {
			holders = lists.AppendNew(holders, hold.Holder)
		}
	}
	holdsIt := func(link model.Link) bool { return link.Origin.Instance.Address().Overlaps(s.instance.Address()) }
	for _, holder := range holders {
		for _, instance := range s.view.InstancesOf(holder) {
			links = append(links, lists.Filter(s.view.HoldsBy(instance), holdsIt)...)
		}
	}
	return links
}
