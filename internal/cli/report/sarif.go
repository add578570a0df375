package report

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/project"
)

type sarifLog struct {
	Version string     `json:"version"`
	Schema  string     `json:"$schema"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver struct {
			Name    string      `json:"name"`
			Version string      `json:"version"`
			Rules   []sarifRule `json:"rules,omitempty"`
		} `json:"driver"`
	} `json:"tool"`
	ColumnKind string        `json:"columnKind"`
	Results    []sarifResult `json:"results"`
}

type sarifRule struct {
	ID          string    `json:"id"`
	HelpURI     string    `json:"helpUri,omitempty"`
	Summary     sarifText `json:"shortDescription,omitzero"`
	Description sarifText `json:"fullDescription,omitzero"`
	Help        struct {
		Text     string `json:"text"`
		Markdown string `json:"markdown"`
	} `json:"help"`
	Properties struct {
		// Severity is that of the rule's most severe result.
		Severity string `json:"problem.severity"`
	} `json:"properties"`
}

type sarifText struct {
	Text string `json:"text"`
}

type sarifResult struct {
	RuleID       string            `json:"ruleId"`
	Level        string            `json:"level"`
	Message      sarifText         `json:"message"`
	Locations    [1]sarifLocation  `json:"locations"`
	Related      []sarifLocation   `json:"relatedLocations,omitempty"`
	Fingerprints map[string]string `json:"partialFingerprints,omitempty"`
}

type sarifLocation struct {
	ID       int `json:"id,omitempty"`
	Physical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region sarifRegion `json:"region,omitzero"`
	} `json:"physicalLocation"`
	Message sarifText `json:"message,omitzero"`
}

func (o Output) sarifLocation(at Range, text []byte) sarifLocation {
	var location sarifLocation
	at = at.inUTF16(text)
	location.Physical.Artifact.URI = (&url.URL{Path: o.fromTop(at.Filename)}).String()
	location.Physical.Region = sarifRegion{at.Start.Line, at.Start.Column, at.End.Line, at.End.Column}
	return location
}

// textOf returns a file as the finding saw it, if it was kept, and otherwise as it is now.
func (o Output) textOf(name string, f Finding) []byte {
	if name == f.data.At.Filename || o.Files.FS == nil {
		return f.data.Source
	}
	// Without the text, columns stay as HCL counts them.
	text, _ := o.Files.ReadFile(name)
	return text
}

func (r Rule) inSARIF() sarifRule {
	rule := sarifRule{ID: r.Name, Summary: sarifText{r.summary}, Description: sarifText{r.summary}}
	rule.Properties.Severity = spellings[r.Severity].sarifProblem
	rule.Help.Text = r.summary
	rule.Help.Markdown = r.summary
	if r.Link != "" {
		rule.Help.Text += " For the cure, run: " + project.ExplainCommand(r.Name)
		rule.Help.Markdown += fmt.Sprintf(" For the cure, run `%s`.", project.ExplainCommand(r.Name))
	}
	// The schema allows only an absolute address.
	if r.hasAddress() {
		rule.HelpURI = r.Link
		rule.Help.Markdown += fmt.Sprintf(" It is also on [the rule's page](%s).", r.Link)
	}
	return rule
}

// sarifRules describes each rule once.
func sarifRules(entries []Finding) []sarifRule {
	entries = slices.Clone(entries)
	slices.SortStableFunc(entries, func(a, b Finding) int { return cmp.Compare(b.Rule.Severity, a.Rule.Severity) })
	firsts := lists.DistinctBy(entries, func(f Finding) string { return f.Rule.Name })
	return lists.Map(firsts, func(f Finding) sarifRule { return f.Rule.inSARIF() })
}

func (f Finding) relatedInSARIF(to Output) []sarifLocation {
	related := f.data.Related
	if f.data.Text != f.data.At {
		related = append([]findings.Related{{At: f.data.Text, Role: "the fault"}}, related...)
	}
	var locations []sarifLocation
	for at, place := range related {
		location := to.sarifLocation(rangeOf(place.At), to.textOf(place.At.Filename, f))
		location.ID = at + 1
		location.Message.Text = place.Role
		locations = append(locations, location)
	}
	return locations
}

var sarifLinkText = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)

// withLinks ends a message with a link to each related place, since a viewer shows only those that are linked.
func withLinks(message string, related []sarifLocation) sarifText {
	// A key in an address must not make a link.
	message = strings.ReplaceAll(message, "](", `\]\(`)
	var links []string
	for _, place := range related {
		links = append(links, fmt.Sprintf("[%s](%d)", sarifLinkText.Replace(place.Message.Text), place.ID))
	}
	if len(links) > 0 {
		message += "\nSee: " + strings.Join(links, ", ") + "."
	}
	return sarifText{message}
}

func (f Finding) fingerprintsInSARIF(to Output, given fingerprints) map[string]string {
	identity, isFault := f.identity(to)
	if !isFault {
		return nil
	}
	hash := given.next(identity)
	// GitHub reads only the second name.
	return map[string]string{"lifecycleFault/v1": hash, "primaryLocationLineHash": hash}
}

type sarifRegion struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn"`
	EndLine     int `json:"endLine"`
	EndColumn   int `json:"endColumn"`
}

// writeSARIF writes one run, named after this plugin, so that code scanning keeps its alerts apart from those that a
// plain tflint uploads.
func (r Report) writeSARIF(to Output) error {
	entries := r.entries()
	run := sarifRun{ColumnKind: "utf16CodeUnits", Results: []sarifResult{}}
	run.Tool.Driver.Name = project.Binary
	run.Tool.Driver.Version = project.Version
	run.Tool.Driver.Rules = sarifRules(entries)
	given := fingerprints{}
	for _, f := range entries {
		related := f.relatedInSARIF(to)
		run.Results = append(run.Results, sarifResult{
			RuleID:       f.Rule.Name,
			Level:        spellings[f.Rule.Severity].sarifLevel,
			Message:      withLinks(f.Message, related),
			Locations:    [1]sarifLocation{to.sarifLocation(f.Range, to.textOf(f.Range.Filename, f))},
			Related:      related,
			Fingerprints: f.fingerprintsInSARIF(to, given),
		})
	}
	encoder := json.NewEncoder(to.Stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(sarifLog{
		Version: "2.1.0", Schema: "https://json.schemastore.org/sarif-2.1.0.json", Runs: []sarifRun{run},
	})
}
