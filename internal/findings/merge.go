package findings

// One fault is often reported many times. A certificate without create_before_destroy is seen by two rules, through
// each module call and in each environment, and once more by the change that replaces it. The reports are ranked, and
// each gives way to the first of its fault that makes it needless. Two stay only where each has its own place to be
// mended.

import (
	"cmp"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/lists"
)

// Merge leaves one finding for each fault, in the order of the source. Those that give way leave their places and
// their fix with the one that stays. A finding that is ignored still speaks for the lesser ones, so that silencing
// one never brings out more.
func Merge(all []Finding) []Finding {
	// A Finding is large, and each is compared with all that are kept of its fault.
	ranked := make([]*Finding, len(all))
	for at, f := range all {
		f.Seen = slices.Clip(f.Seen)
		ranked[at] = &f
	}
	slices.SortStableFunc(ranked, precedence)
	byFault := map[Fault][]*Finding{}
	// A change that wedges on an object, in whichever way, speaks for the hazards of replacing it.
	spokenFor := map[Fault]bool{}
	for _, f := range ranked {
		kept := byFault[f.Fault]
		if speaker := lists.First(kept, f.givesWayTo); speaker != nil {
			speaker.absorb(f)
		} else if f.Standing == Change || !spokenFor[f.Fault] {
			byFault[f.Fault] = append(kept, f)
		}
		if f.Standing == Change {
			spokenFor[Fault{InUse, f.Fault.Dir, f.Fault.Subject}] = true
			spokenFor[Fault{NameTaken, f.Fault.Dir, f.Fault.Subject}] = true
		}
	}
	var merged []Finding
	for _, f := range ranked {
		if slices.Contains(byFault[f.Fault], f) {
			merged = append(merged, *f)
		}
	}
	slices.SortStableFunc(merged, func(a, b Finding) int {
		return cmp.Or(Compare(a, b), cmp.Compare(a.Fault.Subject, b.Fault.Subject))
	})
	return merged
}

// precedence puts first the finding that speaks for the others.
func precedence(a, b *Finding) int {
	return cmp.Or(
		outranks(b, a), firstIf(a.Shown(), b.Shown()), firstIf(!a.Lowered, !b.Lowered),
		firstIf(a.Supposed, b.Supposed), a.depth()-b.depth(), Compare(*a, *b),
	)
}

// outranks is positive when a says more than b, and zero when they say as much.
func outranks(a, b *Finding) int {
	return cmp.Or(
		firstIf(b.Standing == Change, a.Standing == Change), cmp.Compare(a.Severity, b.Severity),
		cmp.Compare(a.Standing, b.Standing), cmp.Compare(a.Rank, b.Rank), firstIf(a.OnlyInAll, b.OnlyInAll),
	)
}

func firstIf(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func (f *Finding) depth() int { return strings.Count(f.Via, ".") }

// givesWayTo takes a finding of the same fault that has precedence. Both stay when each has its own place to be
// mended: the same mistake made by two callers, or written twice.
func (f *Finding) givesWayTo(other *Finding) bool {
	byTwoCallers := f.Caller != "" && other.Caller != ""
	switch {
	case other.Old && !f.Old:
		return false
	case other.Ignored && !f.Ignored && f.AboutChange() && f.At != other.At:
		// Whoever accepts one edit has not accepted another.
		return false
	case byTwoCallers && f.Root == other.Root && f.Caller != other.Caller:
		return false
	case outranks(other, f) > 0:
		return true
	case f.Text != other.Text:
		return false
	case slices.Contains(f.Between, other.At) && !other.OnTheseInputs:
		// A module on the way has the fault whatever it is given, so its callers cannot mend it.
		return true
	}
	return !byTwoCallers || f.Root == other.Root
}

// maxRelated is the most places that a finding gathers. A fault in a module is seen from every call of it.
const maxRelated = 50

func (f *Finding) absorb(lesser *Finding) {
	if !lesser.Shown() {
		return
	}
	f.gather(lesser)
	known := func(related Related) bool { return related.At == lesser.At }
	isElsewhere := lesser.At != f.At && lesser.At != f.Text
	if isElsewhere && len(f.Related) < maxRelated && !slices.ContainsFunc(f.Related, known) {
		f.Related = append(slices.Clip(f.Related), Related{lesser.At, "also seen here"})
	}
	// The cure for a hazard is not the cure for the change that sets it off.
	if f.Fix == nil && f.Standing != Change {
		f.Fix = lesser.Fix
	}
}
