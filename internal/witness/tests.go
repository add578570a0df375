package witness

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

// readTests evaluates each test of the root module once, and keeps the values that they attest. So length(var.zones) >
// 0 in one block attests an empty list for var.zones[0] in another. The tests of called modules say what another author
// expects, and count only for the sites that they guard.
//
// Inputs that are unset or empty are filled in meanwhile, so that the tests have something to work on.
func (w *sandbox) readTests(tests []test) {
	w.filled = map[*cell]bool{}
	// widest is, for each cell, the most names that one test sets against all other strings.
	widest := map[*cell]int{}
	share := shareOf(maxSteps/10, len(tests))
	for _, tested := range tests {
		w.in.Begin(share)
		names := map[*choice]bool{}
		loops := stagesOf(tested.guard, false, []hclsyntax.Expression{tested.expr})
		t := w.newTrial(loops, func(s *lang.Scope) bool {
			mark := w.log.Mark()
			w.in.Eval(tested.expr, s)
			for _, note := range w.log.Since(mark) {
				if option := choiceOf(note); option != nil && note == &option.tested && option.attest(tested.by) {
					names[option] = true
				}
			}
			w.log.Truncate(mark)
			return false
		})
		if t.run(); !tested.closed {
			counts := map[*cell]int{}
			for name := range names {
				counts[name.cell]++
				widest[name.cell] = max(widest[name.cell], counts[name.cell])
			}
		}
	}
	for c := range w.filled {
		c.current = c.asGiven()
	}
	for c, most := range widest {
		c.open = most >= len(c.names)
	}
	w.filled = nil
}

// attest records that the root module tests for a choice, and reports whether that is a name. Names are tried only
// where they are compared, and keys where they are asked for. Sizes and null matter wherever the cell is read.
func (c *choice) attest(by evidence) (isName bool) {
	c.evidence = max(c.evidence, by)
	switch {
	case c.isName():
		c.cell.names = lists.AppendNew(c.cell.names, c)
		return true
	case c.isBlank() || !c.keyed:
		c.cell.offer(c, by)
	}
	return false
}
