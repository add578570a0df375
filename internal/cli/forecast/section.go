package forecast

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/lists"
)

// section is the changes that some environments of one module have in common.
type section struct {
	module       string
	environments []string
	instances    []Instance
}

// sections shows each change once, under all the environments that have it. Those with destroys come first.
func (f Forecast) sections() []*section {
	// Keys that may not be shown leave several instances with one address, so each is told by its turn too.
	turns := map[string]int{}
	alike := lists.GroupBy(f.Changes, func(c Change) string {
		same := fmt.Sprintf("%q %#v", c.Module, c.Instance)
		turns[same+c.Environment]++
		return fmt.Sprint(same, turns[same+c.Environment])
	})
	environmentsOf := func(same []Change) []string {
		return lists.Map(same, func(c Change) string { return c.Environment })
	}
	heading := func(same []Change) string { return fmt.Sprintf("%q %q", same[0].Module, environmentsOf(same)) }
	var all []*section
	for _, group := range lists.GroupBy(alike, heading) {
		instances := lists.Map(group, func(same []Change) Instance { return same[0].Instance })
		all = append(all, &section{group[0][0].Module, environmentsOf(group[0]), instances})
	}
	slices.SortStableFunc(all, func(a, b *section) int { return cmp.Compare(a.weight(), b.weight()) })
	return all
}

func (s *section) weight() int {
	if s.instances[0].Action.destroys() {
		return 0
	}
	return 1
}

// quoter marks the user's text in a sentence, as the format needs.
type quoter func(text string) string

func (s *section) title(quote quoter) string {
	title := quote(s.module)
	if s.module == "." {
		title = "This module"
	}
	if len(s.environments) == 1 && s.environments[0] == "" {
		return title
	}
	names := make([]string, len(s.environments))
	for at, name := range s.environments {
		if names[at] = quote(name); name == "" {
			names[at] = "its own values"
		}
	}
	return title + ", in " + strings.Join(names, ", ")
}

const storeRemark = "STORES DATA"

// remarks returns what stands beside an address.
func (i Instance) remarks(quote quoter) (remarks []string) {
	if i.StoresData && (i.Action.destroys() || i.Action == Unknown) {
		remarks = append(remarks, storeRemark)
	}
	if i.MovedFrom != "" {
		remarks = append(remarks, "moved from "+quote(i.MovedFrom))
	}
	if i.CreateBeforeDestroy {
		remarks = append(remarks, "the new one first")
	}
	if i.Engine != "" {
		remarks = append(remarks, "only in "+string(i.Engine))
	}
	return remarks
}

// reason spells the cause out, from the instance back to the edit. It is "" where the action says it all.
func (i Instance) reason(quote quoter) string {
	at := quote(fmt.Sprintf("%s:%d", i.Because.File, i.Because.Line))
	switch {
	case i.Action == Delete || i.Action == Forget:
		return "gone from " + at
	case i.Action == Unknown && i.Because.Argument == "":
		return "its instances cannot be told, at " + at
	case i.Because.Argument == "":
		return ""
	}
	chain := []string{quote(i.Because.Argument)}
	for _, step := range i.Because.Through {
		if step.Argument == "" {
			chain = append(chain, "from the new "+quote(step.Address))
		} else {
			chain = append(chain, "from "+quote(step.Address)+" by its "+quote(step.Argument))
		}
	}
	return strings.Join(chain, ", ") + ", at " + at
}

// summary counts the instances of all environments, as in "1 to replace (1 with data), 2 to update".
func (f Forecast) summary() string {
	var counts, stores [len(wording)]int
	for _, c := range f.Changes {
		if counts[c.Action]++; c.StoresData && c.Action.destroys() {
			stores[c.Action]++
		}
	}
	var parts []string
	for action, count := range counts {
		if stores[action] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s (%d with data)", count, wording[action].counted, stores[action]))
		} else if count > 0 {
			parts = append(parts, fmt.Sprint(count, " ", wording[action].counted))
		}
	}
	switch {
	case parts != nil:
		return strings.Join(parts, ", ")
	case len(f.Report.Unjudged)+len(f.Report.Failures) > 0:
		return "no changes in what was judged"
	}
	return "no changes"
}

func (f Forecast) against(quote quoter) string {
	if f.Report.Base == nil {
		return "Compared with no base."
	}
	return fmt.Sprintf("Compared with %s (%s).", quote(f.Report.Base.Name), f.Report.Base.Short())
}
