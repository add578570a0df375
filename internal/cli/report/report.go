// Package report answers what findings look like in each output format. Those that tflint has too keep its shape.
package report

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/phrase"
	"tflint-ruleset-lifecycle/project"
)

// Report has the shape of tflint's JSON output.
type Report struct {
	Findings []Finding `json:"issues"`
	Failures []Failure `json:"errors"`
	// Judged is an addition to that shape.
	Judged
}

// Finding is a fault that a rule reported.
type Finding struct {
	Rule    Rule    `json:"rule"`
	Message string  `json:"message"`
	Range   Range   `json:"range"`
	Callers []Range `json:"callers"`
	Fixable bool    `json:"fixable"`
	Fixed   bool    `json:"fixed"`
	// Environments is an addition to tflint's shape.
	Environments []string `json:"environments,omitempty"`

	data findings.Finding
}

// NewFinding prepares a finding for output. summary describes its rule.
func NewFinding(f findings.Finding, summary string, fixed bool) Finding {
	return Finding{
		Rule:    Rule{Name: f.Rule, Severity: Severity(f.Severity), Link: project.RuleLink(f.Rule), summary: summary},
		Message: f.Told(), Range: rangeOf(f.At), Callers: []Range{},
		Fixable: len(f.Fix) > 0, Fixed: fixed, Environments: f.Environments(), data: f,
	}
}

// Sort puts the findings in the order of the source.
func (r Report) Sort() {
	slices.SortStableFunc(r.Findings, func(a, b Finding) int { return findings.Compare(a.data, b.data) })
}

func rangeOf(at hcl.Range) Range {
	return Range{at.Filename, positionOf(at.Start), positionOf(at.End)}
}

func positionOf(at hcl.Pos) Position { return Position{at.Line, at.Column, at.Byte} }

// Fail adds the reasons why the module in a folder could not be checked. It passes over a nil one, and what another
// module has said.
func (r *Report) Fail(dir string, errs ...error) {
	for _, err := range errs {
		for _, failure := range failuresIn(err) {
			failure.Severity = Severity(findings.Error)
			failure.dir = dir
			if !slices.ContainsFunc(r.Failures, func(other Failure) bool { return other.reason() == failure.reason() }) {
				r.Failures = append(r.Failures, failure)
			}
		}
	}
}

func failuresIn(err error) (failures []Failure) {
	var diags hcl.Diagnostics
	if err != nil && !errors.As(err, &diags) {
		return []Failure{{Message: err.Error()}}
	}
	for _, diag := range diags {
		failure := Failure{Summary: diag.Summary, Message: diag.Detail + strings.TrimPrefix(err.Error(), diags.Error())}
		if diag.Subject != nil {
			at := rangeOf(*diag.Subject)
			failure.Range = &at
		}
		failures = append(failures, failure)
	}
	return failures
}

// Rule is a rule, at the severity of one finding.
type Rule struct {
	Name     string   `json:"name"`
	Severity Severity `json:"severity"`
	Link     string   `json:"link"`

	summary string
}

// Failure is a reason why a module could not be checked.
type Failure struct {
	Summary  string   `json:"summary,omitempty"`
	Message  string   `json:"message"`
	Severity Severity `json:"severity"`
	Range    *Range   `json:"range,omitempty"`

	dir string
}

// Range is a stretch of a file.
type Range struct {
	Filename string   `json:"filename"`
	Start    Position `json:"start"`
	End      Position `json:"end"`
}

// Position counts from 1.
type Position struct {
	Line   int `json:"line"`
	Column int `json:"column"`

	// offset counts bytes from 0.
	offset int
}

// Severity is that of a finding, with the names that the formats have for it.
type Severity findings.Severity

var spellings = [...]struct {
	tflint, gitLab, sarifLevel, sarifProblem string
	// color is an ANSI code: white, yellow and red.
	color int
}{
	findings.Notice:  {"info", "info", "note", "recommendation", 97},
	findings.Warning: {"warning", "minor", "warning", "warning", 33},
	findings.Error:   {"error", "critical", "error", "error", 31},
}

// MarshalText gives the name in tflint's JSON and XML.
func (s Severity) MarshalText() ([]byte, error) { return []byte(spellings[s].tflint), nil }

// UnmarshalFlag reads a Severity from the command line.
func (s *Severity) UnmarshalFlag(name string) error {
	at, err := choose(name, "error", "warning", "notice")
	*s = Severity(findings.Error) - Severity(at)
	return err
}

// Title is the severity as a sentence starts with it.
func (s Severity) Title() string { return phrase.Capitalized(findings.Severity(s).String()) }

// Reaches reports whether any finding is at least this severe.
func (r Report) Reaches(least Severity) bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Rule.Severity >= least })
}

// hasAddress reports whether the link is a URL, as in a release build, and not a command.
func (r Rule) hasAddress() bool { return strings.Contains(r.Link, "://") }

func (r Range) String() string {
	if r.Start.Line == r.End.Line {
		return fmt.Sprintf("%s:%d,%d-%d", r.Filename, r.Start.Line, r.Start.Column, r.End.Column)
	}
	return fmt.Sprintf("%s:%d,%d-%d,%d", r.Filename, r.Start.Line, r.Start.Column, r.End.Line, r.End.Column)
}

// String is the whole story, for formats that have one field for it.
func (f Failure) String() string {
	return fmt.Sprintf("Failed to check %s: %s", filepath.ToSlash(f.dir), f.reason())
}

func (f Failure) reason() string {
	reason := f.Message
	if f.Summary != "" {
		reason = f.Summary + "; " + reason
	}
	if f.Range != nil {
		reason = fmt.Sprintf("%s: %s", f.Range, reason)
	}
	return reason
}
