package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/project"
)

// A workflow command has its own escapes, and more of them in a property than in the message.
var (
	githubMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// maxAnnotations is how many errors, and how many warnings, GitHub keeps for one step.
const maxAnnotations = 10

// writeGitHub writes the workflow commands from which GitHub Actions makes annotations.
func (r Report) writeGitHub(to Output) error {
	entries := r.entries()
	slices.SortStableFunc(entries, func(a, b Finding) int { return cmp.Compare(b.urgency(), a.urgency()) })
	var text strings.Builder
	if dropped := droppedByGitHub(entries, to); len(dropped) > 0 {
		said := fmt.Sprintf("GitHub shows only %d errors and %[1]d warnings for a step. These %d are only in the log:\n%s",
			maxAnnotations, len(dropped), strings.Join(dropped, "\n"))
		fmt.Fprintf(&text, "::notice title=%s::%s\n", project.Binary, githubMessage.Replace(said))
	}
	for _, f := range entries {
		file := githubProperty.Replace(Printable(to.fromTop(f.Range.Filename)))
		fmt.Fprintf(&text, "::%s file=%s", strings.ToLower(f.Rule.Severity.Title()), file)
		start, end := f.Range.Start, f.Range.End
		switch start.Line {
		case 0:
		case end.Line:
			fmt.Fprintf(&text, ",line=%d,endLine=%d,col=%d,endColumn=%d", start.Line, end.Line, start.Column, end.Column)
		default:
			// The runner takes columns only within one line.
			fmt.Fprintf(&text, ",line=%d,endLine=%d", start.Line, end.Line)
		}
		fmt.Fprintf(&text, ",title=%s::%s\n", f.Rule.Name, Printable(githubMessage.Replace(f.Message)))
	}
	_, err := io.WriteString(to.Stdout, text.String())
	return err
}

// urgency puts what could not be checked, and then what the change does, among the annotations that GitHub keeps.
func (f Finding) urgency() findings.Standing {
	switch {
	case f.data.Rule == "":
		return findings.Change + 1
	case f.data.Standing == findings.Change:
		return findings.Change
	}
	return findings.Hazard
}

// droppedByGitHub gives the place and the rule of each entry past the limit. The log shows neither for an annotation.
func droppedByGitHub(entries []Finding, to Output) []string {
	var dropped []string
	count := map[Severity]int{}
	for _, f := range entries {
		severity := f.Rule.Severity
		if count[severity]++; severity > Severity(findings.Notice) && count[severity] > maxAnnotations {
			at := fmt.Sprintf("%s:%d", Printable(to.fromTop(f.Range.Filename)), f.Range.Start.Line)
			dropped = append(dropped, fmt.Sprintf("%s at %s (%s)", severity.Title(), at, f.Rule.Name))
		}
	}
	return dropped
}
