package rules

import (
	"fmt"

	"tflint-ruleset-lifecycle/internal/change"
	"tflint-ruleset-lifecycle/internal/findings"
)

var changeRefused = &Rule{
	Name:     prefix + "change_refused",
	Summary:  "An update in place that the cloud refuses, such as a smaller disk or an older version.",
	Standing: findings.Change,
	check: func(p *pass) {
		for _, w := range p.Change().Refused() {
			trouble := fmt.Sprintf("This change updates %s of %s in place, but %s, so %s.",
				w.Argument, shown(w.Object), w.Because, apply(w.Verdict, "apply", "fail"))
			p.reportEdit(finding{
				severity: errorIf(w.Certain()),
				about:    about(w.Object.Declared, w.Argument.String()),
				call:     shownAddress(w.Object).Call(),
				at:       p.locate(w.Object, w.Edit),
				message:  sentences(trouble, adviseOnRefusal(w)),
			})
		}
	},
}

// adviseOnRefusal never names a replacement, which would get the new value at the price of the object's data.
func adviseOnRefusal(w *change.Refused) string {
	switch {
	case w.Advice != "":
		return w.Advice
	case w.Object.Store != nil:
		return "Undo the edit, or add a second resource and copy the data to it. Replacing this one would lose " +
			w.Object.Store.Loses + "."
	}
	return "Undo the edit."
}
