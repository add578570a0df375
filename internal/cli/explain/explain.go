// Package explain answers what a failed plan or apply means, and how to get out of it.
//
// It reads the errors of a log (lines.go, log.go, failure.go), looks each up in a table (known.go, errors.tsv), finds
// its resource in the source (source.go), and has the row's way out write the steps (advice.go, way_*.go). An error
// that no row fits is said to be unknown: a wrong explanation costs more than none.
package explain

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/mitchellh/go-wordwrap"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/cli/report"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/project"
)

// Explanation is what can be said of one log.
type Explanation struct {
	entries []entry
	leftOut int
}

// entry is one error. Its advice is nil when the error is not known.
type entry struct {
	*subject
	advice *advice
	// notes say where its resource is, or why that is not known.
	notes []string
}

// Log explains the errors of a log, or a piece of one error. It asks for the configurations that the log may be of
// only if it needs them, and once at most.
func Log(log string, configurations func() []Configuration) Explanation {
	r := read(log)
	sources := &finder{configurations: sync.OnceValue(configurations)}
	builtIn := catalog.New()
	e := Explanation{leftOut: r.leftOut}
	for _, f := range r.failures {
		next := entry{subject: &subject{failure: f, run: r, catalog: builtIn}}
		rows := lists.Filter(knownErrors(), func(row knownError) bool { return row.matches(f) })
		if len(rows) > 0 {
			next.locate(sources)
		}
		for _, row := range rows {
			next.row = row
			if next.advice = ways[row.way](next.subject); next.advice != nil {
				break
			}
		}
		e.entries = append(e.entries, next)
	}
	return e
}

func (e *entry) locate(sources *finder) {
	if !e.hasAddress() {
		if e.during != creating && e.during != deleting {
			return
		}
		address, found := sources.addressOf(e.failure)
		if !found {
			return
		}
		e.address = address
		e.note("The log gives no address. Of this folder's resources, only %s fits the error: "+
			"check that it is the one.", address)
	}
	at, folders := sources.find(e.failure)
	switch {
	case len(folders) > 0:
		e.note("Several folders have %s: %s. Run this in the one that failed, for steps that fit its source.",
			e.name(), strings.Join(folders, ", "))
		return
	case at == nil:
		e.note("%s is not in the source here, so these steps are general. Run this in its root module: "+
			"after init if it is in a remote module, and with --base if it was removed.", e.name())
		return
	case !e.partial && at.now.resource != nil && !at.hasInstance():
		e.note("%s is of the block at %s, which has no such instance with the inputs that are known here. "+
			"So these steps are general: give --var-file, or --base if the instance was removed.", e.name(),
			placeOf(at.now.resource))
		return
	case e.partial && at.now.instance != nil && !strings.Contains(at.now.instance.Address().String(), "[*]"):
		e.address = at.now.instance.Address()
		e.partial = false
	}
	e.site = at
	e.catalog = at.now.Catalog
	if e.isRemoved() {
		e.note("%s is no longer in the source. In %s it is at %s.", e.name(), at.Applied.Name,
			placeOf(at.base.resource))
	} else {
		e.note("%s is at %s.", e.name(), placeOf(at.now.resource))
	}
	if at.Dir != "." {
		e.note("Run the commands in %s.", at.Dir)
	}
}

func (e *entry) note(format string, args ...any) {
	e.notes = append(e.notes, fmt.Sprintf(format, args...))
}

// IsEmpty reports whether the log has no error.
func (e Explanation) IsEmpty() bool { return len(e.entries) == 0 }

// KnowsAny reports whether some error has a way out.
func (e Explanation) KnowsAny() bool {
	return slices.ContainsFunc(e.entries, func(one entry) bool { return one.advice != nil })
}

// maxQuoted is the most characters of an error that are repeated.
const maxQuoted = 240

// Text returns the explanation for a terminal of some width. With 0, no line is wrapped. Commands never are.
func (e Explanation) Text(width int) string {
	p := &page{width: width}
	for at, one := range e.entries {
		if at > 0 {
			p.WriteString("\n")
		}
		one.write(p)
	}
	if e.leftOut > 0 {
		p.WriteString("\n")
		p.paragraph("",
			fmt.Sprintf("Only the first %d errors are explained. The log has %d more.", maxErrors, e.leftOut))
	}
	return p.String()
}

func (e entry) write(p *page) {
	quote := "Error: " + e.headline
	if e.during == hanging {
		quote = e.name() + ": Still destroying..."
	} else if characters := []rune(quote); len(characters) > maxQuoted {
		quote = string(characters[:maxQuoted]) + "..."
	}
	if e.unit != "" {
		quote = "[" + e.unit + "] " + quote
	}
	p.paragraph("", quote)
	p.WriteString("\n")
	if e.advice == nil {
		p.paragraph("  ", "This is not a failure that explain knows, so it has no advice.")
		return
	}
	for _, text := range slices.Concat(e.notes, e.advice.findings) {
		p.paragraph("  ", text)
	}
	if len(e.advice.findings)+len(e.notes) > 0 {
		p.WriteString("\n")
	}
	for text := range strings.Lines(e.advice.page) {
		p.line("  ", strings.TrimRight(text, "\r\n"))
	}
	for at, s := range e.advice.steps {
		p.paragraph(fmt.Sprintf("  %d. ", at+1), s.text)
		for _, code := range s.code {
			p.line("       ", code)
		}
	}
	p.WriteString("\n")
	switch {
	case e.advice.page != "":
		p.paragraph("  ", "To find the cause, run "+project.Binary+
			" check. If the change is merged, add --base with the commit that was last applied.")
	case e.isAddressed():
		p.paragraph("  ", "Give each command the -var-file and the workspace of the run that failed.")
	default:
		p.paragraph("  ", "For steps with your own addresses, give the whole log, in the folder of the root module.")
	}
	p.line("  ", fmt.Sprintf("Why, and how to prevent it: %s explain %s", project.Binary, e.row.rule))
}

// page is text in which nothing from the log or the source can act on a terminal.
type page struct {
	strings.Builder
	width int
}

func (p *page) line(indent, text string) { p.WriteString(indent + report.Printable(text) + "\n") }

func (p *page) paragraph(lead, text string) {
	text = report.Printable(text)
	if p.width > len(lead) {
		text = wordwrap.WrapString(text, uint(p.width-len(lead)))
	}
	p.WriteString(lead + strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", len(lead))) + "\n")
}
