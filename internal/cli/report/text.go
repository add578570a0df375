package report

import (
	"bytes"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/mitchellh/go-wordwrap"

	"tflint-ruleset-lifecycle/internal/repo/remote"
	"tflint-ruleset-lifecycle/project"
)

func (r Report) writeText(to Output, describe func(Finding) string) error {
	var text strings.Builder
	if len(r.Findings) > 0 {
		fmt.Fprintf(&text, "%d issue(s) found:\n\n", len(r.Findings))
	}
	for _, finding := range r.Findings {
		text.WriteString(describe(finding))
	}
	_, err := io.WriteString(to.Stdout, text.String())
	for _, failure := range r.Failures {
		fmt.Fprintln(to.Stderr, Printable(failure.String()))
	}
	return err
}

func inOneLine(f Finding) string {
	name := Printable(f.Range.Filename)
	// At the start of a line, that would be a command to a GitHub runner.
	if strings.HasPrefix(strings.TrimSpace(name), "::") {
		name = "./" + name
	}
	return fmt.Sprintf("%s:%d:%d: %s - %s (%s)\n",
		name, f.Range.Start.Line, f.Range.Start.Column, f.Rule.Severity.Title(), Printable(f.Message), f.Rule.Name)
}

// Printable spells out the characters by which a file's name or text could start a line or steer a terminal.
func Printable(text string) string {
	var safe strings.Builder
	for _, char := range text {
		if unicode.IsControl(char) && char != '\t' {
			safe.WriteString(strings.Trim(strconv.QuoteRune(char), "'"))
		} else {
			safe.WriteRune(char)
		}
	}
	return safe.String()
}

const bold = 1

func (o Output) inFull(f Finding) string {
	message := Printable(f.Message)
	switch {
	case f.Fixed:
		message = "[Fixed] " + message
	case f.Fixable:
		message = "[Fixable] " + message
	}
	where := fmt.Sprintf("  on %s line %d:\n%s", Printable(f.Range.Filename), f.Range.Start.Line, f.excerpt())
	more := "Explain: " + project.ExplainCommand(f.Rule.Name)
	if f.Rule.hasAddress() {
		more = "Reference: " + f.Rule.Link
	}
	severity := f.Rule.Severity
	if o.Width > 0 {
		title := severity.Title() + ": "
		message = wordwrap.WrapString(title+message, uint(o.Width))[len(title):]
	}
	return fmt.Sprintf("%s: %s (%s)\n\n%s\n%s\n\n",
		o.paint(spellings[severity].color, severity.Title()), o.paint(bold, message), f.Rule.Name, where, more)
}

func (o Output) paint(code int, text string) string {
	if !o.Color {
		return text
	}
	return fmt.Sprintf("\x1b[%dm%s\x1b[0m", code, text)
}

// excerpt returns the numbered lines of the finding, as they were before any fix.
func (f Finding) excerpt() string {
	var text strings.Builder
	number := 0
	for line := range bytes.Lines(bytes.TrimPrefix(f.data.Source, []byte("\uFEFF"))) {
		if number++; number > f.Range.End.Line {
			break
		} else if number >= f.Range.Start.Line {
			shown := remote.WithoutCredentials(strings.TrimRight(string(line), "\r\n"))
			fmt.Fprintf(&text, "%4d: %s\n", number, Printable(shown))
		}
	}
	return text.String()
}
