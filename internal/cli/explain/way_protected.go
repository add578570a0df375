package explain

import (
	"fmt"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
)

// refused gives the way out of a delete that something forbids: first how to keep the object, and last how to lift
// that.
func refused(s *subject, why, lift string, code ...string) *advice {
	a := found("%s kept %s from being deleted. It is still there.", why, s.name()).keep(s)
	if s.isRemoved() {
		lift = "put its block back, " + lift
	}
	return a.do(
		fmt.Sprintf("Only if it is meant to go: %s. Running the same change again then deletes %s.", lift, s.loss()),
		code...)
}

func preventsDestroy(s *subject) *advice {
	a := found("prevent_destroy stopped the plan, which would delete %s. Nothing was applied.", s.name()).keep(s)
	return a.do("Only if it is meant to go: take prevent_destroy out of its block. The same run then deletes " +
		s.loss() + ".")
}

// A delete reads its settings from the state, so each of them must be applied first.
const applyFirst = ", and apply that alone, with the rest of the block as it was"

func protected(s *subject) *advice {
	var settings []string
	for _, protection := range s.catalog.Protections(s.address.Resource.Type) {
		settings = append(settings, protection.On.Argument.String()+" to "+protection.Off)
	}
	lift := "switch the protection off"
	if len(settings) > 0 {
		lift = "set " + strings.Join(settings, " and ")
	}
	return refused(s, "Deletion protection", lift+applyFirst, s.command("apply", "-target="+s.spelt()))
}

func noSnapshot(s *subject) *advice {
	return refused(s, "The lack of a name for its last snapshot", "set final_snapshot_identifier"+applyFirst,
		s.command("apply", "-target="+s.spelt()))
}

func notEmpty(s *subject) *advice {
	a := found("The cloud will not delete %s while there is something in it.", s.name()).keep(s)
	return a.do("Only if all that is in it is meant to go: copy what you need, empty it, and run again. " +
		"That deletes it for good.")
}

func locked(s *subject) *advice {
	isLock := func(typ string) bool {
		return slices.ContainsFunc(s.catalog.Dependencies(typ), func(row catalog.Dependency) bool { return row.Locks })
	}
	a := found("A management lock kept %s from being deleted. The error names the scope that is locked.", s.name())
	if s.site != nil {
		if locks := s.site.now.Managed(func(r *config.Resource) bool { return isLock(r.Type) }); len(locks) > 0 {
			a.found("The locks in this source: %s.", addressesOf(locks))
		}
	}
	lift := "remove the lock, wait a few minutes, run again, and put the lock back"
	isLifted := func(o *object) bool { return o.deleted && isLock(o.address.Resource.Type) }
	if slices.ContainsFunc(s.run.objects, isLifted) {
		a.found("This run has deleted a lock, which takes a while to have effect. " +
			"What it guarded is no longer guarded.")
		lift = "wait a few minutes, and run again"
	}
	return a.keep(s).do("Only if it is meant to go: " + lift + ". That deletes " + s.loss() + ".")
}
