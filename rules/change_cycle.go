package rules

import (
	"fmt"

	"tflint-ruleset-lifecycle/internal/change"
	"tflint-ruleset-lifecycle/internal/findings"
)

var changeCycle = &Rule{
	Name:     prefix + "change_cycle",
	Summary:  "A change whose old and new dependencies make a cycle together.",
	Standing: findings.Change,
	check: func(p *pass) {
		for _, w := range p.Change().Cycles() {
			trouble, advice := describeCycle(w)
			f := finding{message: fmt.Sprintf(`%s, so %s on "Cycle"`, trouble, apply(w.Verdict, "plan", "fail"))}
			for _, member := range w.Members {
				if member != w.Destroyed {
					f.related = append(f.related, involves(member.Declared, "is on the cycle")...)
				}
			}
			p.reportUndoing(w.Verdict, w.Destroyed, f, advice)
		}
	},
}

func describeCycle(w *change.Cycle) (trouble, advice string) {
	if w.Swapped {
		trouble = fmt.Sprintf("This change turns round the dependency between %s and %s while it destroys both",
			shown(w.Destroyed), shown(w.Blocker))
		return trouble, "Drop the old dependency and apply that first, then add the new one."
	}
	trouble = fmt.Sprintf("%s ahead of its old dependent %s, which has create_before_destroy",
		byRename(w.Destroyed), shown(w.Blocker))
	if w.Destroyed.After == nil {
		return trouble, "Keep it and apply the rest first, then remove it."
	}
	return trouble, "Undo this edit and apply the rest first, then make it."
}
