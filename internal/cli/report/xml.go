package report

import (
	"encoding/xml"
	"fmt"
	"io"

	"tflint-ruleset-lifecycle/internal/lists"
)

func writeXML[Document checkstyle | junit](w io.Writer, document Document) error {
	text, err := xml.MarshalIndent(document, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	return err
}

type checkstyle struct {
	XMLName xml.Name         `xml:"checkstyle"`
	Files   []checkstyleFile `xml:"file"`
}

type checkstyleFile struct {
	Name   string            `xml:"name,attr"`
	Errors []checkstyleError `xml:"error"`
}

type checkstyleError struct {
	Source   string   `xml:"source,attr"`
	Line     int      `xml:"line,attr"`
	Column   int      `xml:"column,attr"`
	Severity Severity `xml:"severity,attr"`
	Message  string   `xml:"message,attr"`
	Link     string   `xml:"link,attr"`
	Rule     string   `xml:"rule,attr"`
}

func (r Report) checkstyle() checkstyle {
	var document checkstyle
	for _, same := range lists.GroupBy(r.entries(), func(f Finding) string { return f.Range.Filename }) {
		document.Files = append(document.Files, checkstyleFile{same[0].Range.Filename, lists.Map(same, inCheckstyle)})
	}
	return document
}

func inCheckstyle(f Finding) checkstyleError {
	return checkstyleError{
		Source: f.Rule.Name, Rule: f.Rule.Name, Severity: f.Rule.Severity, Link: f.Rule.Link,
		Line: f.Range.Start.Line, Column: f.Range.Start.Column, Message: f.Message,
	}
}

type junit struct {
	XMLName xml.Name `xml:"testsuites"`
	Suite   struct {
		Tests    int         `xml:"tests,attr"`
		Failures int         `xml:"failures,attr"`
		Time     int         `xml:"time,attr"`
		Name     string      `xml:"name,attr"`
		Cases    []junitCase `xml:"testcase"`
	} `xml:"testsuite"`
}

type junitCase struct {
	Classname string        `xml:"classname,attr"`
	Name      string        `xml:"name,attr"`
	Time      int           `xml:"time,attr"`
	Failure   *junitFailure `xml:"failure"`
	Skipped   *junitFailure `xml:"skipped"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

func (r Report) junit() junit {
	var document junit
	suite := &document.Suite
	for _, f := range r.entries() {
		if f.Rule == notJudged {
			suite.Cases = append(suite.Cases, junitCase{
				Classname: f.Range.Filename, Name: f.Message, Skipped: &junitFailure{Message: f.Message},
			})
			continue
		}
		severity := f.Rule.Severity.Title()
		suite.Cases = append(suite.Cases, junitCase{
			Classname: f.Range.Filename,
			Name:      fmt.Sprintf("%s %s", f.Rule.Name, f.Range),
			Failure: &junitFailure{
				Message: fmt.Sprintf("%s: %s", f.Range, f.Message),
				Type:    severity,
				Text:    fmt.Sprintf("%s: %s\nRule: %s\nRange: %s", severity, f.Message, f.Rule.Name, f.Range),
			},
		})
	}
	suite.Tests, suite.Failures = len(suite.Cases), len(suite.Cases)-len(r.unjudgedEntries())
	return document
}
