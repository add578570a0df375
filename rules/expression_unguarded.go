package rules

var expressionUnguarded = &Rule{
	Name:    prefix + "expression_unguarded",
	Summary: "An expression that works today, and meets null or gives a function nothing for another allowed input.",
	kind:    badExpression,
	check: func(p *pass) {
		p.reportFailures(func(f failing) bool { return !f.isIndex() && !f.failsNow() }, expressionAdvice)
	},
}
