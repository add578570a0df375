package rules

var indexOutOfRange = &Rule{
	Name:    prefix + "index_out_of_range",
	Summary: "An index, a key or an element() that fails now.",
	kind:    badIndex,
	check: func(p *pass) {
		p.reportFailures(func(f failing) bool { return f.isIndex() && f.failsNow() }, indexAdvice)
	},
}
