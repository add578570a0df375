package rules

var expressionFails = &Rule{
	Name:    prefix + "expression_fails",
	Summary: "A null, a function call, a duplicate key or a for_each that fails now.",
	kind:    badExpression,
	check: func(p *pass) {
		p.reportFailures(func(f failing) bool { return !f.isIndex() && f.failsNow() }, expressionAdvice)
	},
}
