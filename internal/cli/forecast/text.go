package forecast

import (
	"encoding/json"
	"fmt"
	"strings"

	"tflint-ruleset-lifecycle/internal/cli/report"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/phrase"
	"tflint-ruleset-lifecycle/internal/repo"
)

// Text reads like the summary of a plan.
func (f Forecast) Text() string {
	var text strings.Builder
	quote := report.Printable
	for _, s := range f.sections() {
		fmt.Fprintf(&text, "%s:\n", s.title(quote))
		for _, i := range s.instances {
			fmt.Fprintf(&text, "  %3s %-7s %s", wording[i.Action].mark, wording[i.Action].name, quote(i.Address))
			if remarks := i.remarks(quote); remarks != nil {
				fmt.Fprintf(&text, " (%s)", strings.Join(remarks, "; "))
			}
			if reason := i.reason(quote); reason != "" {
				fmt.Fprintf(&text, "\n%16s%s", "", reason)
			}
			text.WriteString("\n")
		}
		text.WriteString("\n")
	}
	for _, link := range f.Links {
		fmt.Fprintf(&text, "%s\n", link.sentence(quote))
		for _, hold := range link.Holds {
			fmt.Fprintf(&text, "  %s\n", hold.sentence(quote))
		}
	}
	for _, line := range f.Report.UnjudgedLines() {
		fmt.Fprintln(&text, quote(line))
	}
	if found := len(f.Report.Findings); found > 0 {
		fmt.Fprintf(&text, "check --new has %s on this change.\n", phrase.Count(found, "finding"))
	}
	fmt.Fprintf(&text, "Forecast: %s. %s\n", f.summary(), f.against(quote))
	return text.String()
}

// JSON is for scripts.
func (f Forecast) JSON() string {
	// Readers fail on a null where they expect a list. Nothing here can fail to be encoded.
	document, _ := json.Marshal(struct {
		Base     *repo.Applied       `json:"base"`
		Changes  []Change            `json:"changes"`
		Links    []Link              `json:"links"`
		Unjudged []findings.Unjudged `json:"unjudged"`
	}{
		f.Report.Base, append([]Change{}, f.Changes...), append([]Link{}, f.Links...),
		append([]findings.Unjudged{}, f.Report.Unjudged...),
	})
	return string(document) + "\n"
}
