package report

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
)

// Format is the name of an output format.
type Format string

var writers = map[Format]func(Report, Output) error{
	"default":    func(r Report, to Output) error { return r.writeText(to, to.inFull) },
	"compact":    func(r Report, to Output) error { return r.writeText(to, inOneLine) },
	"json":       func(r Report, to Output) error { return r.writeJSON(to.Stdout) },
	"checkstyle": func(r Report, to Output) error { return writeXML(to.Stdout, r.checkstyle()) },
	"junit":      func(r Report, to Output) error { return writeXML(to.Stdout, r.junit()) },
	"github":     func(r Report, to Output) error { return r.writeGitHub(to) },
	"gitlab":     func(r Report, to Output) error { return r.writeGitLab(to) },
	"sarif":      func(r Report, to Output) error { return r.writeSARIF(to) },
}

// UnmarshalFlag reads a Format from the command line.
func (f *Format) UnmarshalFlag(name string) error {
	*f = Format(name)
	_, err := choose(*f, slices.Sorted(maps.Keys(writers))...)
	return err
}

// choose stands in for the flag parser's own list of choices, which makes --help too wide to read.
func choose[Name ~string](name Name, valid ...Name) (at int, err error) {
	if at = slices.Index(valid, name); at < 0 {
		return 0, fmt.Errorf("%q is not one of %q", name, valid)
	}
	return at, nil
}

// Output is where a report goes.
type Output struct {
	// Stderr takes the failures in the formats that are meant for people. The others hold them in their one document.
	Stdout, Stderr io.Writer
	Color          bool
	// Width is where messages are wrapped, or 0 to leave each on one line.
	Width int
	// Files has the files that the report names, and Top is the top of their repository, named as they are.
	Files config.Files
	Top   string
}

// fromTop names a file as a code host does.
func (o Output) fromTop(name string) string {
	return filepath.ToSlash(config.Relative(o.Files.Locate(o.Top), o.Files.Locate(name)))
}

// Write prints the report.
func (r Report) Write(format Format, to Output) error {
	return writers[format](r, to)
}

func (r Report) writeJSON(w io.Writer) error {
	// Readers fail on a null where they expect a list.
	r.Findings = append([]Finding{}, r.Findings...)
	r.Failures = append([]Failure{}, r.Failures...)
	r.Unjudged = append([]findings.Unjudged{}, r.Unjudged...)
	for i, failure := range r.Failures {
		// tflint's shape has no field for the module.
		r.Failures[i].Message = Failure{Message: failure.Message, dir: failure.dir}.String()
	}
	return json.NewEncoder(w).Encode(r)
}

// failureRule has tflint's name for what is no finding of a rule.
var failureRule = Rule{
	Name: "application_error", Severity: Severity(findings.Error), summary: "A module that could not be checked.",
}

// entries returns the findings, and then the failures and what was not judged in the shape of findings, for formats
// that know only one kind.
func (r Report) entries() []Finding {
	all := slices.Clone(r.Findings)
	for _, failure := range r.Failures {
		entry := Finding{Rule: failureRule, Message: failure.String(), Range: Range{Filename: failure.dir}}
		if failure.Range != nil {
			entry.Range = *failure.Range
		}
		all = append(all, entry)
	}
	return append(all, r.unjudgedEntries()...)
}
