package findings

// One finding speaks for every report of its fault, and each of those is an apply of its own that fails. Whoever mends
// only the one that is named is surprised by the next, so the message ends with them all:
//
//	Seen in live/dev, live/prod (workspace eu, workspace us).
//
// It leaves out what tells nothing: the root where there is one and the finding stands in it, the call where a root has
// one, and the environments where the fault is in all.

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/lists"
)

// Sighting is one apply that has a fault.
type Sighting struct {
	// Root is the folder that was being checked, and Call the address of the module call from there, or "".
	Root, Call string
	// Environment is "" for the plain one.
	Environment string
	// InAll is set when the fault is in every environment of the root, or in the plain one and that counts.
	InAll bool
}

// gather adds the sightings of a finding that gives way to this one.
func (f *Finding) gather(lesser *Finding) {
	// A hazard is no sighting of the change that sets it off. One that a module has by itself is in every caller.
	isModulesOwn := !f.AboutChange() && f.Via == "" && f.Root != lesser.Root
	// Nor is what could fail there, given another input, a sighting of what does fail.
	isOtherNews := f.AboutChange() != lesser.AboutChange() || f.WithOtherInput != lesser.WithOtherInput
	if isOtherNews || isModulesOwn || f.ByDefaults || lesser.ByDefaults {
		return
	}
	f.Seen = append(f.Seen, lesser.Seen...)
}

// caller is a root and a call in it, with the environments that are worth naming.
type caller struct {
	root, call   string
	environments []string
}

// callers groups the sightings. The first of each group says whether its environments are named.
func (f Finding) callers() []caller {
	seen := slices.Clone(f.Seen)
	slices.SortStableFunc(seen, func(a, b Sighting) int {
		return cmp.Or(cmp.Compare(a.Root, b.Root), cmp.Compare(a.Call, b.Call))
	})
	applies := lists.GroupBy(seen, func(s Sighting) [2]string { return [2]string{s.Root, s.Call} })
	return lists.Map(applies, func(same []Sighting) caller {
		c := caller{root: same[0].Root, call: same[0].Call}
		for _, s := range same {
			if !same[0].InAll && s.Environment != "" {
				c.environments = append(c.environments, s.Environment)
			}
		}
		c.environments = sortedOnce(c.environments)
		return c
	})
}

func sortedOnce(names []string) []string {
	slices.Sort(names)
	return slices.Compact(names)
}

// Environments returns the names of those in which the finding holds, unless it holds in all.
func (f Finding) Environments() []string {
	var names []string
	for _, c := range f.callers() {
		names = append(names, c.environments...)
	}
	return sortedOnce(names)
}

// Told returns the message, with what only a host knows.
func (f Finding) Told() string {
	if f.Lowered {
		return f.Message + " Seen only with this module's defaults."
	} else if where := f.whereSeen(); where != "" {
		return fmt.Sprintf("%s Seen in %s.", f.Message, where)
	}
	return f.Message
}

func (f Finding) whereSeen() string {
	callers := f.callers()
	callsIn := map[string]int{}
	for _, c := range callers {
		callsIn[c.root]++
	}
	var parts []string
	for _, c := range callers {
		var names []string
		if len(callsIn) > 1 || f.standsApartFrom(c) {
			names = append(names, filepath.ToSlash(c.root))
		}
		if callsIn[c.root] > 1 && c.call != "" {
			names = append(names, c.call)
		}
		switch name, environments := strings.Join(names, " "), listed(c.environments); {
		case name != "" && environments != "":
			parts = append(parts, fmt.Sprintf("%s (%s)", name, environments))
		case name != "" || environments != "":
			parts = append(parts, name+environments)
		}
	}
	return listed(parts)
}

// standsApartFrom reports whether nothing else tells the root: the finding is on a file of values outside it, which
// other roots may read too. A Terragrunt unit, which is named by its file, is the root to those who apply it.
func (f Finding) standsApartFrom(c caller) bool {
	inside, _ := filepath.Rel(c.root, f.At.Filename)
	isUnit := func(environment string) bool { return strings.HasSuffix(environment, ".hcl") }
	return f.Unquoted && c.root != "." && !filepath.IsLocal(inside) && !slices.ContainsFunc(c.environments, isUnit)
}

// maxNamed keeps a message within what an editor or a review comment shows.
const maxNamed = 50

func listed(names []string) string {
	if len(names) > maxNamed {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxNamed], ", "), len(names)-maxNamed)
	}
	return strings.Join(names, ", ")
}
