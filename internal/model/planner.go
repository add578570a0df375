package model

import (
	"cmp"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

// What does a plan know? To the interpreter, an input that was not given is as unknown as the id of a new resource. To
// a plan the input is known, and only the id is "known after apply". How much of a value is needed matters too:
//
//	count = length(aws_subnet.new[*].id)           # known: it needs only the length of the list
//	count = length(compact(aws_subnet.new[*].id))  # unknown: that length depends on each id
//
// So a planner follows the terms of an unknown value back to its sources, with the extent that is needed of each, until
// it meets an attribute that a provider has yet to fill in, or a function such as uuid(). In this file and those that
// are named after it, "unknown" means unknown at plan.
//
// It answers two questions in this way. UnknownInstances asks whether a value is unknown for some inputs, and takes one
// side of each condition at a time. A Planner asks whether it is unknown for all.

// AfterApply is the cause for which a value is known only after apply.
type AfterApply struct {
	// Source is the resource or the data source that it is an attribute of, or nil.
	Source *config.Resource
	// Name is the attribute. Without a Source it is a call, such as "uuid()", or an input.
	Name string
	// WaitsFor is the resource for which a data source is read only during apply, or nil.
	WaitsFor *config.Resource
	// Supposed is set for an input, which is unknown only if a caller takes it from something new.
	Supposed bool
	// Hidden is the function, try or can, whose whole result it makes unknown, or "".
	Hidden string
	// Route runs from the source to where the value is needed.
	Route []lang.Hop

	// renewed is the instance whose creation makes the value known, or nil.
	renewed *lang.Instance
}

// Creates returns the resource whose creation makes the value known, or nil.
func (a AfterApply) Creates() *config.Resource { return cmp.Or(a.WaitsFor, a.Source) }

type planner struct {
	assumptions
	// isNew reports whether the plan creates or replaces an instance.
	isNew func(*lang.Instance) bool
	// isChanged also counts an update, for which a data source waits as well.
	isChanged func(*lang.Instance) bool
	// surely is set to count only what a new instance makes unknown whatever the inputs are.
	surely bool
	// identifiers is set to suppose that identifiers among the inputs are unknown. It has those that the block at hand
	// uses as such, whatever they are called.
	identifiers map[string]bool
	// seen has the terms that have been looked at. Only with surely does it keep what was found in them.
	seen map[look]*AfterApply
	// changed keeps, with surely, the answers of changedInstanceOf.
	changed map[resourceIn]*lang.Instance
	// unplannable has the counts of other blocks that have been looked at.
	unplannable map[lang.Value]bool
	// decides is set while a string is looked at for a comparison that its start may decide.
	decides startTest
	// depth counts the values that find is inside of.
	depth int
}

func (v *View) newPlanner(isNew func(*lang.Instance) bool) *planner {
	return &planner{
		assumptions: assumptions{View: v}, isNew: isNew, isChanged: isNew,
		seen: map[look]*AfterApply{}, unplannable: map[lang.Value]bool{},
	}
}

// extent is how much of a value must be known.
type extent int

const (
	// itself is a scalar, or the length and the keys of a collection.
	itself extent = iota
	// itsKeys is also the elements of a set, as for_each needs.
	itsKeys
	// itsNullness is only whether it is null.
	itsNullness
	// itsSize is only its length.
	itsSize
	// itsText is a string, as far as it takes to tell it from another.
	itsText
	// itsWalk is what a for expression or a splat needs. They run through a set whose elements are not all known,
	// though its length is not known then.
	itsWalk
	// wholly is all that is in it.
	wholly
)

// takesElements reports whether a collection's elements must be known too. A set's elements are its keys.
func (need extent) takesElements(ofSet bool) bool { return need == wholly || need == itsKeys && ofSet }

type look struct {
	term   lang.Term
	extent extent
}

// find returns what makes that much of a value unknown, or nil.
func (p *planner) find(v lang.Value, need extent) *AfterApply {
	if p.Spend(1) || p.depth >= lang.MaxDepth {
		return nil
	}
	p.depth++
	defer func() { p.depth-- }()
	switch v := v.(type) {
	case *lang.List:
		if need.takesElements(v.Set) {
			return p.inElements(v, wholly)
		}
	case *lang.Object:
		if need == wholly {
			return p.inElements(v, wholly)
		}
	case *lang.Record:
		if need == wholly && v.Instance != nil {
			return p.find(p.Field(v, "id"), itself)
		}
	case *lang.Unknown:
		return p.inUnknown(v, need)
	}
	return nil
}

func (p *planner) inUnknown(u *lang.Unknown, need extent) *AfterApply {
	at := look{u.Term, need}
	if cause, seen := p.seen[at]; seen || u.Term == nil {
		return cause
	}
	p.seen[at] = nil
	cause := p.inTerm(u, need)
	switch {
	case p.surely && (need == itsSize || need == itsText):
		// The answer is for the comparison at hand.
		delete(p.seen, at)
	case p.surely:
		p.seen[at] = cause
	case cause != nil:
		cause.Route = append(cause.Route, u.Route...)
	}
	return cause
}

func (p *planner) inAny(values []lang.Value, need extent) *AfterApply {
	for _, v := range values {
		if cause := p.find(v, need); cause != nil {
			return cause
		}
	}
	return nil
}

func (p *planner) inElements(collection lang.Value, need extent) *AfterApply {
	for _, entry := range p.Entries(collection) {
		if p.surely && entry.If != nil {
			continue
		} else if cause := p.find(p.Force(entry.Item), need); cause != nil {
			return cause
		}
	}
	return nil
}

func (p *planner) inTerm(u *lang.Unknown, need extent) *AfterApply {
	if cause := p.inKeys(u); cause != nil {
		return cause
	}
	bare := *u
	bare.Route = nil
	if root, fields := lang.Whole(&bare); root != nil {
		switch term := root.Term.(type) {
		case *lang.Attribute:
			return p.inAttribute(&bare, term, fields, need)
		case *lang.Input:
			return p.inInput(u, term, fields, need)
		}
	}
	switch term := u.Term.(type) {
	case *lang.Choice:
		return p.inChoice(term, need)
	case *lang.Several:
		return p.inSeveral(&bare, term.By, need)
	case *lang.Operation:
		if u.Type.IsSetType() && need != itsNullness {
			need = wholly
		}
		return p.inOperation(term, need)
	}
	return nil
}

// inKeys looks at the keys by which a part is picked. With an unknown key, nothing is known of the part.
func (p *planner) inKeys(v lang.Value) *AfterApply {
	part, is := lang.TermOf[*lang.Operation](v)
	if !is || part.Op != lang.OpIndex || p.Spend(1) {
		return nil
	} else if cause := p.find(part.Args[1], itself); cause != nil {
		return cause
	}
	return p.inKeys(part.Args[0])
}

func (p *planner) inChoice(choice *lang.Choice, need extent) *AfterApply {
	options := p.Options(choice)
	switch by := choice.By; {
	case by.Op == lang.OpFallback && len(by.Args) > 0:
		if cause := p.find(by.Args[0], wholly); cause != nil {
			cause.Hidden = "try"
			return cause
		}
	case by.Op == lang.OpFallback && need == itsNullness:
		// Whichever coalesce() picks is not null.
		return nil
	case by.Op == lang.OpIf || by.Op == lang.OpIndex:
		if !p.alike(options, need) {
			if cause := p.inAny(by.Args, itself); cause != nil {
				return cause
			}
		}
	}
	if p.surely {
		return p.inEvery(options, need)
	}
	for _, option := range options {
		before := p.assumptions
		if choice.By.Op != lang.OpIf {
			p.chosen += min(1, len(options)-1)
		} else if !p.assume(choice.By.Args[0], option.When == "true") {
			continue
		}
		if cause := p.find(option.Value, need); cause != nil {
			return cause
		}
		p.assumptions = before
	}
	return nil
}

// alike reports whether some options agree in all that is needed, so that a plan does not have to know which it is.
func (p *planner) alike(options []lang.Option, need extent) bool {
	return !slices.ContainsFunc(options, func(option lang.Option) bool {
		first, other := options[0].Value, option.Value
		switch need {
		case itsNullness:
			return lang.IsNull(other) || lang.IsUnknown(other)
		case itsSize:
			size, known := lang.SizeOf(other)
			firstSize, _ := lang.SizeOf(first)
			return !known || size != firstSize
		default:
			_, number := other.(lang.Number)
			return !number || other != first
		}
	})
}

func (p *planner) inSeveral(u *lang.Unknown, by *lang.Operation, need extent) *AfterApply {
	if need == itsNullness {
		return nil
	}
	cause := p.inShape(u, by, need)
	if cause == nil && need.takesElements(u.Type.IsSetType()) {
		return p.inElements(u, wholly)
	}
	return cause
}

// inShape returns what makes the length or the keys of a collection unknown.
func (p *planner) inShape(u *lang.Unknown, by *lang.Operation, need extent) *AfterApply {
	if need == itsWalk && u.Type.IsSetType() && keepsEveryElement(by.Op) {
		return p.inAny(by.Args, itsWalk)
	}
	ofArguments := itself
	switch by.Op {
	case lang.OpFor:
		ofArguments = itsWalk
	case lang.OpInstances:
		// If that count is unknown, the fault is its own.
		return nil
	case "toset", "setunion", "setintersection", "setsubtract", "distinct", "compact", "matchkeys":
		// Which elements are dropped depends on what they are.
		return p.inAny(by.Args, wholly)
	case "flatten":
		for _, entry := range p.Entries(u) {
			if leaf, is := p.Force(entry.Item).(*lang.Unknown); is && leaf.Type.IsCollectionType() {
				return p.find(leaf, itself)
			}
		}
	}
	if cause := p.inAny(by.Args, ofArguments); cause != nil {
		return cause
	}
	for _, entry := range p.Entries(u) {
		if cause := p.find(entry.If, itself); cause != nil {
			return cause
		} else if cause = p.find(entry.Key, itself); cause != nil && u.Type.IsMapType() {
			return cause
		}
	}
	return nil
}

// keepsEveryElement reports whether a function makes a set of all that it is given, without having to know it.
func keepsEveryElement(op lang.Op) bool { return op == "toset" || op == "setunion" }

func (p *planner) inOperation(made *lang.Operation, need extent) *AfterApply {
	switch made.Op {
	case lang.OpKey:
		return nil
	case lang.OpIndex:
		// Another part of the same result may be the unknown one, unless every element is made from them all.
		whole, is := lang.TermOf[*lang.Operation](made.Args[0])
		if is && (whole.Op == "formatlist" || whole.Op == "cidrsubnets") {
			return p.inAny(made.Args, wholly)
		}
		return p.inAny(made.Args, itself)
	}
	switch {
	case need == itsNullness:
		// The engines know that the result of a function is not null.
		return nil
	case p.isDecidedByStart(made, need), isPromise(made.Op), p.surely && p.mayBeDecidedByInput(made):
		return nil
	case made.Op.IsFreshEachCall() && !p.surely:
		return &AfterApply{Name: string(made.Op) + "()"}
	}
	switch made.Op {
	case "length":
		return p.findUnless(made.Args[0], itsSize, nil)
	case "&&", "||":
		return p.inLogic(made)
	case "==", "<", "<=", ">", ">=":
		return p.inComparison(made)
	case "startswith":
		if wanted, known := made.Args[len(made.Args)-1].(lang.Text); known {
			return p.findUnless(made.Args[0], itsText, func(start string) bool {
				return strings.HasPrefix(start, wanted.S) || differsFrom(wanted.S)(start)
			})
		}
	case "can":
		cause := p.inAny(made.Args, wholly)
		if cause != nil {
			cause.Hidden = "can"
		}
		return cause
	case "formatlist", "cidrsubnets":
		if need != wholly {
			return p.inAny(lists.Without(made.Args, isNoCollection), itself)
		}
	}
	return p.inAny(made.Args, wholly)
}

// isPromise reports whether a function is one of OpenTofu's assume...(), by which an author tells the plan what it
// needs to know of an unknown value.
func isPromise(op lang.Op) bool { return strings.HasPrefix(string(op), "assume") }

func isNoCollection(v lang.Value) bool {
	vague, is := v.(*lang.Unknown)
	return !is || !vague.Type.IsCollectionType()
}

// inLogic looks at each side of && or || while the other does not decide.
func (p *planner) inLogic(made *lang.Operation) *AfterApply {
	if p.surely {
		return p.inAny(made.Args, itself)
	}
	for at, operand := range made.Args {
		assumed := len(p.assumed)
		other := made.Args[1-at]
		if p.assume(other, made.Op == "&&") {
			if cause := p.find(operand, itself); cause != nil {
				return cause
			}
		}
		p.assumed = p.assumed[:assumed]
	}
	return nil
}

func (p *planner) inComparison(made *lang.Operation) *AfterApply {
	for at, operand := range made.Args {
		switch other := made.Args[1-at].(type) {
		case lang.Null:
			return p.find(operand, itsNullness)
		case lang.Text:
			return p.findUnless(operand, itsText, differsFrom(other.S))
		case lang.Number:
			if size, is := lang.TermOf[*lang.Operation](operand); is && size.Op == "length" {
				return p.inComparedLength(size.Args[0], other, made.Op, at)
			}
		}
	}
	return p.inAny(made.Args, itself)
}

// inComparedLength looks at length(v), on the side at of a comparison with a number.
func (p *planner) inComparedLength(v lang.Value, bound lang.Number, op lang.Op, at int) *AfterApply {
	decides := isLongerThan(bound, op, at)
	asksIfEmpty := decides("1")
	if set, is := lang.TermOf[*lang.Several](v); is && asksIfEmpty && keepsEveryElement(set.By.Op) {
		// A set is empty just when the lists that it is made from are.
		return p.inAny(set.By.Args, itsWalk)
	}
	return p.findUnless(v, itsSize, decides)
}
