package rules

import (
	"fmt"

	"tflint-ruleset-lifecycle/internal/change"
	"tflint-ruleset-lifecycle/internal/findings"
)

var changeProtected = &Rule{
	Name:     prefix + "change_protected",
	Summary:  "A change that deletes or replaces something under prevent_destroy or deletion protection.",
	Standing: findings.Change,
	check: func(p *pass) {
		for _, w := range p.Change().Protected() {
			trouble, advice := protection(w)
			if w.Object.Rename != nil {
				advice = removeByItself
			}
			if !p.reportAsLoss(w.Verdict, w.Object, refusedFirst, undoing(w.Object)+", "+trouble) {
				p.reportUndoing(w.Verdict, w.Object, finding{message: byRename(w.Object) + ", " + trouble}, advice)
			}
		}
	},
}

// protection says what refuses the delete. Its advice is for an object that the author does not seem to be keeping.
func protection(w *change.Protected) (trouble, advice string) {
	undo := "Undo the edit. If it is meant to go"
	if store := w.Object.Store; store != nil {
		undo += " with " + store.Loses
	}
	if w.Lock != nil {
		return fmt.Sprintf("which %s locks, so %s", shown(w.Lock), apply(w.Verdict, "apply", "fail")),
			undo + ", remove the lock and apply that first."
	}
	if w.Protection == nil {
		return "which has prevent_destroy, so " + apply(w.Verdict, "plan", "fail"),
			undo + ", take prevent_destroy away."
	}
	how := "on"
	if value := w.Protection.On.Value; value != "true" {
		how = literal(value)
	}
	if w.ByDefault {
		how += " by default"
	}
	argument := w.Protection.On.Argument.String()
	return fmt.Sprintf("whose %s is %s, so %s", argument, how, apply(w.Verdict, "apply", "fail")),
		fmt.Sprintf("%s, set that to %s and apply that first.", undo, literal(w.Protection.Off))
}

// literal spells a value of the catalogue as it is written in a configuration.
func literal(value string) string {
	if value == "true" || value == "false" {
		return value
	}
	return fmt.Sprintf("%q", value)
}
