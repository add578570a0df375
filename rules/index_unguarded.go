package rules

var indexUnguarded = &Rule{
	Name:    prefix + "index_unguarded",
	Summary: "An index, a key or an element() that works today and fails for another allowed input.",
	kind:    badIndex,
	check: func(p *pass) {
		p.reportFailures(func(f failing) bool { return f.isIndex() && !f.failsNow() }, indexAdvice)
	},
}
