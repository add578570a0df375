package forecast

// The comment is written by whoever opens the pull request, as far as names, keys and paths go. So all such text is put
// in code spans, where it can be no link, image, mention or markup, and a long comment is cut by whole lines.

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/cli/report"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/phrase"
)

const (
	// maxComment is under GitHub's 65,536 characters, with room for the headings and for a script's own marker.
	maxComment = 64_000
	// maxLine cuts the few lines, such as a chain of hundreds of instances, that would crowd out the others.
	maxLine = 4_000
)

// part is a heading with its lines. Under a limit, a part of lower priority gets what the others leave.
type part struct {
	opening, closing string
	lines            []string
	priority         int
}

// Markdown is a comment for a pull request.
func (f Forecast) Markdown() string {
	var destroys, rest []string
	isDestroyed := func(i Instance) bool { return i.Action.destroys() }
	for _, s := range f.sections() {
		destroys = append(destroys, s.listOf(lists.Filter(s.instances, isDestroyed))...)
		rest = append(rest, s.listOf(lists.Without(s.instances, isDestroyed))...)
	}
	var failures, findings, unjudged []string
	for _, failure := range f.Report.Failures {
		failures = append(failures, "- "+prose(failure.String()))
	}
	for _, found := range f.Report.Findings {
		at := code(fmt.Sprintf("%s:%d", found.Range.Filename, found.Range.Start.Line))
		severity, rule := found.Rule.Severity.Title(), code(found.Rule.Name)
		findings = append(findings, fmt.Sprintf("- **%s** at %s: %s (%s)", severity, at, prose(found.Message), rule))
	}
	for _, line := range f.Report.UnjudgedLines() {
		unjudged = append(unjudged, "- "+prose(strings.TrimPrefix(line, "Not judged: ")))
	}
	var readers []string
	for _, link := range f.Links {
		readers = append(readers, "- "+link.sentence(code))
		for _, hold := range link.Holds {
			readers = append(readers, "  - "+hold.sentence(code))
		}
	}
	return f.verdict() + "\n" + fitted([]*part{
		{opening: "### Not checked", lines: failures, priority: 3},
		{opening: "### Findings", lines: findings, priority: 2},
		{opening: "### Destroyed", lines: destroys, priority: 1},
		{opening: "### Read by other roots", lines: readers},
		{opening: "<details><summary>Other changes</summary>", closing: "\n</details>\n", lines: rest},
		{opening: "### Not judged", lines: unjudged, priority: 3},
	})
}

func (f Forecast) verdict() string {
	verdict := "Nothing found"
	switch {
	case len(f.Report.Failures) > 0:
		verdict = "Not all could be checked"
	case len(f.Report.Findings) > 0:
		verdict = "Stop: " + phrase.Count(len(f.Report.Findings), "finding")
	case len(f.Report.Unjudged) > 0:
		verdict = "Nothing found, but " + phrase.Count(len(f.Report.Unjudged), "change") + " not judged"
	}
	return fmt.Sprintf("**%s.** Forecast: %s. %s", verdict, f.summary(), f.against(code))
}

func (s *section) listOf(instances []Instance) []string {
	if len(instances) == 0 {
		return nil
	}
	lines := []string{"- " + s.title(code)}
	for _, i := range instances {
		line := fmt.Sprintf("  - %s %s", wording[i.Action].name, code(i.Address))
		if remarks := i.remarks(code); remarks != nil {
			line += " (" + strings.Replace(strings.Join(remarks, "; "), storeRemark, "**stores data**", 1) + ")"
		}
		if reason := i.reason(code); reason != "" {
			line += ": " + reason
		}
		lines = append(lines, line)
	}
	return lines
}

// fitted joins the parts that have lines, and says of each how many were left out. No part takes more than half of
// the room while another is waiting for it.
func fitted(parts []*part) string {
	parts = slices.DeleteFunc(parts, func(p *part) bool { return len(p.lines) == 0 })
	room := maxComment - maxLine
	byPriority := slices.SortedStableFunc(slices.Values(parts), func(a, b *part) int { return b.priority - a.priority })
	for n, p := range byPriority {
		wanted := 0
		for _, later := range byPriority[n+1:] {
			wanted += len(strings.Join(later.lines, "\n"))
		}
		room -= p.cutTo(room - min(wanted, room/2))
	}
	var text strings.Builder
	for _, p := range parts {
		fmt.Fprintf(&text, "\n%s\n\n%s\n%s", p.opening, strings.Join(p.lines, "\n"), p.closing)
	}
	return text.String()
}

// cutTo drops the lines that do not fit, and returns the size of the others.
func (p *part) cutTo(room int) (size int) {
	for at, line := range p.lines {
		if len(line) > maxLine {
			p.lines[at] = "- A line that is too long to show."
		}
		if size+len(p.lines[at]) >= room {
			left := phrase.Count(len(p.lines)-at, "more line")
			p.lines = append(p.lines[:at], "- And "+left+", which the text and JSON formats have.")
			break
		}
		size += len(p.lines[at]) + 1
	}
	return size
}

var (
	backticks = regexp.MustCompile("`+")
	// plainWord is one that no Markdown renderer takes for more than a word.
	plainWord = regexp.MustCompile(`^["(]*[A-Za-z0-9']*(-[A-Za-z0-9]+)*[")]*[.,:;?]*$`)
)

// code puts text in a code span, between more backticks than it has itself.
func code(text string) string {
	text = report.Printable(text)
	fence := "`"
	for _, run := range backticks.FindAllString(text, -1) {
		if len(run) >= len(fence) {
			fence = run + "`"
		}
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

// prose puts in a code span each word of a sentence that is not plain, as addresses and paths are not.
func prose(sentence string) string {
	words := strings.Fields(report.Printable(sentence))
	for at, word := range words {
		if !plainWord.MatchString(word) {
			bare := strings.TrimRight(word, ".,:;?")
			words[at] = code(bare) + word[len(bare):]
		}
	}
	return strings.Join(words, " ")
}
