package witness

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

// A siteTrial is a trial of one site. It asks whether that very operation fails, and not one of its operands: in
// var.sites["a"].hosts[0], a missing "a" is no failure of the [0]. So it evaluates the operands, and then applies the
// operation to them by itself.
type siteTrial struct {
	*trial
	site *Site
	// anyNull takes an operand that is null for a failure, even where the call or the splat around it accepts that.
	anyNull bool
	// failure describes the latest failure.
	failure siteFailure
}

type siteFailure struct {
	cause lang.Cause
	// null is the operand that is null, if that is what is wrong.
	null hclsyntax.Expression
	// unless is set when some of the admitted engines do not fail.
	unless *lang.Relaxation
	// operands are their values. For a key that is made twice, they are the collection and that key.
	operands []lang.Value
	// log is that of the operands. An index has its key's from keyFrom on.
	log     []*lang.Note
	keyFrom int
	// guardLog is that of the guards around the site.
	guardLog []*lang.Note
}

func (h siteFailure) wholeLog() []*lang.Note { return slices.Concat(h.log, h.guardLog) }

func (w *sandbox) newSiteTrial(site *Site, stages []stage) *siteTrial {
	p := &siteTrial{site: site}
	p.trial = w.newTrial(stages, p.fails)
	return p
}

// try runs the trial, and reports whether it fails. It then completes the failure.
func (p *siteTrial) try() bool {
	if p.run() != fails {
		return false
	}
	p.failure.guardLog = slices.Concat(p.log.Between(0, p.guardsFrom-len(p.failure.log)), p.log.Since(p.guardsFrom))
	return true
}

func (p *siteTrial) fails(s *lang.Scope) bool {
	start := p.log.Mark()
	try := p.nullOperand
	switch form := p.site.Form; {
	case form.Picks():
		try = p.pick
	case form == Call:
		try = p.call
	case form == keysForm:
		try = p.keys
	case form == repetitionForm:
		try = p.repetition
	}
	found, failed := try(s)
	if failed {
		p.observe(1)
		found.log = slices.Clone(p.log.Since(start))
		p.failure = found
	}
	return failed
}

func (p *siteTrial) pick(s *lang.Scope) (siteFailure, bool) {
	start := p.log.Mark()
	collection := p.in.Eval(p.site.Collection(), s)
	middle := p.log.Mark()
	key := p.in.Eval(p.site.Key(), s)
	size, _ := lang.SizeOf(collection)
	position, byPosition := key.(lang.Number)
	mayMove := position == 0 || middle < p.log.Mark()
	if byPosition && size > 1 && mayMove {
		// Whatever gives the key or counts the readers, and does not size the list too, may run past its end.
		p.suggestAround(without(p.log.Since(0), p.log.Between(start, middle)), lang.Number(size), lang.Anything)
	}
	found := siteFailure{cause: p.cause(collection, key), keyFrom: middle - start}
	p.observe(min(size, tellApart)<<8 | int(lang.ProvenanceOf(collection).Sizer)<<4 | int(found.cause))
	switch {
	case lang.IsNull(collection) && !lang.IsFailure(key):
		found.null = p.site.Collection()
	case lang.IsNull(key) && !lang.IsFailure(collection):
		found.null = p.site.Key()
	case found.cause == lang.NoCause:
		return found, false
	}
	found.operands = []lang.Value{collection, key}
	return found, true
}

// without returns the notes of a log that a stretch of it does not have.
func without(log, stretch []*lang.Note) []*lang.Note {
	if len(stretch) == 0 {
		return log
	}
	has := make(map[*lang.Note]bool, len(stretch))
	for _, note := range stretch {
		has[note] = true
	}
	return lists.Without(log, func(note *lang.Note) bool { return has[note] })
}

func (p *siteTrial) cause(collection, key lang.Value) lang.Cause {
	// The element does not matter, so it is not computed.
	switch elements := collection.(type) {
	case *lang.List:
		collection = &lang.List{Items: p.blanks(len(elements.Items)), Set: elements.Set}
	case *lang.Object:
		if p.site.Form != Attribute {
			p.Enumerated(elements)
		}
		// Nor are the keys that it has worth trying, only those that it has not.
		if name, ok := key.(lang.Text); ok {
			p.guessOtherThan(name, elements.Keys)
			if _, has := elements.Find(name.S); has {
				return lang.NoCause
			}
			key = lang.Text{S: name.S}
		}
		blank := *elements
		blank.Items = p.blanks(len(elements.Items))
		collection = &blank
	case *lang.Record:
		if p.mistakenForKeyed(elements, key) {
			return lang.OnSingle
		}
	}
	var result lang.Value
	switch o, known := collection.(*lang.Object); {
	case p.site.Form == Element:
		result = p.in.Element(collection, key)
	case p.site.Form == Lookup:
		result = p.in.LookUp(collection, key)
	case p.site.Form == Bracket || known && o.Module == nil:
		result = p.in.Index(collection, key)
	}
	failure, _ := result.(lang.Failure)
	isAnothersFailure := failure.Fatal || lang.IsFailure(collection) || lang.IsFailure(key)
	// terraform validate finds an attribute that a type lacks. It cannot find a key that a value lacks.
	typeLacksIt := lang.IsUnknown(collection) && failure.Cause == lang.MissingKey
	if isAnothersFailure || typeLacksIt {
		return lang.NoCause
	}
	return failure.Cause
}

func (w *sandbox) blanks(n int) []*lang.Thunk {
	for len(w.blank) < n {
		w.blank = append(w.blank, lang.Ready(lang.Anything))
	}
	return w.blank[:n]
}

// mistakenForKeyed spots aws_subnet.this["a"].id on a resource without for_each. A string could name an attribute,
// and not all of those are known, but nobody reads the id of one, or picks one by each.key.
func (p *siteTrial) mistakenForKeyed(r *lang.Record, key lang.Value) bool {
	name, isText := key.(lang.Text)
	if !isText || r.IsNested() || r.Block().Attribute(name.S) != nil {
		return false
	}
	return p.site.readsID() && isPlainReference(p.site.Collection())
}

// raisedBy returns the failure that an expression came to, if that is its own and not an operand's.
func raisedBy(expr hclsyntax.Expression, result lang.Value) (lang.Failure, bool) {
	failure, failed := result.(lang.Failure)
	return failure, failed && failure.At == expr && !failure.Fatal
}

func (p *siteTrial) call(s *lang.Scope) (siteFailure, bool) {
	start := p.log.Mark()
	result := p.in.Eval(p.site.Call, s)
	failure, failed := raisedBy(p.site.Call, result)
	if !failed {
		if lang.IsUnknown(result) {
			p.observeWaiting(start)
		}
		return siteFailure{}, false
	}
	found := siteFailure{cause: failure.Cause, unless: failure.Unless}
	// To these, null is only one way to be empty.
	takesNull := strings.HasPrefix(p.site.Call.Name, "coalesce")
	for _, operand := range p.site.Operands {
		var v lang.Value
		p.in.Peek(func() { v = p.in.Eval(operand, s) })
		found.operands = append(found.operands, v)
		if lang.IsNull(v) && !takesNull {
			found.null = cmp.Or(found.null, operand)
		}
	}
	// An argument of the wrong type is for terraform validate to find.
	return found, found.null != nil || found.cause == lang.Refused || found.cause == lang.Malformed
}

func (p *siteTrial) keys(s *lang.Scope) (siteFailure, bool) {
	failure, failed := raisedBy(p.site.Operands[0], p.in.Eval(p.site.Operands[0], s))
	operands := []lang.Value{lang.Anything, lang.Text{S: failure.Key}}
	return siteFailure{cause: failure.Cause, operands: operands}, failed && failure.Cause == lang.KeyTwice
}

func (p *siteTrial) repetition(s *lang.Scope) (siteFailure, bool) {
	operand := p.site.Operands[0]
	v := p.in.Eval(operand, s)
	found := siteFailure{operands: []lang.Value{v}}
	if lang.IsNull(v) {
		found.null = operand
		return found, true
	} else if p.site.Argument.Name == "for_each" && takesOnlyKeys(p.site.Block) {
		found.cause = p.in.Unsuitable(v)
	}
	return found, found.cause != lang.NoCause
}

// takesOnlyKeys reports whether a block's for_each must be a map or a set of strings. That of an import may be a list.
func takesOnlyKeys(block *config.Block) bool {
	return block.Type != "import" && block.Type != "provider"
}

func (p *siteTrial) nullOperand(s *lang.Scope) (siteFailure, bool) {
	operand := p.site.Operands[0]
	start := p.log.Mark()
	v := p.in.Eval(operand, s)
	failed := lang.IsNull(v)
	var failure lang.Failure
	switch {
	case lang.IsUnknown(v):
		p.observeWaiting(start)
	case !failed || p.anyNull:
	case p.site.Form == argumentForm:
		failure, failed = p.refusesNull(s)
	case p.site.Form == splatForm:
		failed = lang.IsFailure(p.in.SplatScopes(v, s).Problem)
	}
	return siteFailure{null: operand, unless: failure.Unless, operands: []lang.Value{v}}, failed
}

// observeWaiting notes how many inputs without a value were read since start. Giving one of them a value is a step
// forward, though the result may be as unknown as before.
func (p *siteTrial) observeWaiting(start int) {
	open := lists.Filter(readsIn(p.log.Since(start)), func(read *choice) bool { return read.open })
	p.observe(min(len(inputsOf(open)), tellApart))
}

// refusesNull reports whether the site's call fails on the null that it is given. That holds whatever the other
// arguments turn out to be, so the failure does not rest on them.
func (p *siteTrial) refusesNull(s *lang.Scope) (lang.Failure, bool) {
	mark := p.log.Mark()
	failure, failed := raisedBy(p.site.Call, p.in.Eval(p.site.Call, s))
	if failed {
		p.log.Truncate(mark)
	}
	return failure, failed
}
