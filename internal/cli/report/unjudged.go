package report

import (
	"cmp"
	"fmt"
	"strings"

	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/phrase"
	"tflint-ruleset-lifecycle/internal/repo"
)

// notJudged is the rule under which the formats that know only findings list what was not judged.
var notJudged = Rule{Name: "not_judged", summary: "Something has changed, and could not be compared with the base."}

// Judged says what a run compared with, and what it could not compare.
type Judged struct {
	// Base is nil when there is none. Of several, it is that of the first module.
	Base     *repo.Applied       `json:"base"`
	Unjudged []findings.Unjudged `json:"unjudged"`
}

// ComparedWith is the sentence that names some bases. quote marks the user's text in it, as the format needs.
func ComparedWith(bases []repo.Applied, quote func(string) string) string {
	var names []string
	for _, base := range bases {
		names = append(names, fmt.Sprintf("%s (%s)", quote(base.Name), base.Short()))
	}
	return "Compared with " + cmp.Or(strings.Join(names, " and "), "no base") + "."
}

// UnjudgedLines has a line of text for each thing that was not judged.
func (j Judged) UnjudgedLines() []string {
	return lists.Map(j.unjudgedEntries(), func(entry Finding) string { return entry.Message })
}

// unjudgedEntries has the shape of findings. A block that many calls or roots lead to is in it once.
func (j Judged) unjudgedEntries() []Finding {
	type cause struct {
		at  Range
		why string
	}
	count := map[cause]int{}
	var firsts []findings.Unjudged
	for _, u := range j.Unjudged {
		key := cause{rangeOf(u.At), u.Why}
		if u.At.Start.Line > 0 {
			count[key]++
		}
		if count[key] <= 1 {
			firsts = append(firsts, u)
		}
	}
	var entries []Finding
	for _, u := range firsts {
		what, at := u.What, rangeOf(u.At)
		if u.Module != "." && !strings.HasPrefix(what, u.Module+"/") {
			what += " in " + u.Module
		}
		if uses := count[cause{at, u.Why}]; uses > 1 {
			what += fmt.Sprintf(", one of %d uses of %s", uses, phrase.Line(u.At))
		}
		message := fmt.Sprintf("Not judged: %s. %s %s", what, u.Why, u.Cure)
		entries = append(entries, Finding{Rule: notJudged, Message: message, Range: at})
	}
	return entries
}
