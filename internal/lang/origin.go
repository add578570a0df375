package lang

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
)

// This file answers "what does this argument hold?". For
//
//	certificate_arn = var.tls ? module.cert.arn : null
//
// that is the arn of the certificate inside module.cert, and the route by which it came: the module's output. The
// search goes through every option of a choice and every entry of a collection, and notes on the way what may have
// changed the value, such as a template around it or a function that could not be computed.

// OriginKind is the kind of thing that a value can come from.
type OriginKind int

const (
	// FromInstance is an attribute of a resource or a data source, or the whole of one.
	FromInstance OriginKind = iota
	// FromUnread is an output of a module that could not be read.
	FromUnread
	// FromInput is a variable of the root module that was not given, or the workspace.
	FromInput
	// FromText is a known scalar, or a string that is put together or computed.
	FromText
)

// Origin is one thing that a value is, may be, or has in it.
type Origin struct {
	Kind     OriginKind
	Instance *Instance
	Call     *config.Call
	// Name is the attribute, output or input. It is "" for the whole of an instance.
	Name string
	// Fields is the way further in, with AnyField for a key that is not known.
	Fields []string
	// Value is the reference, or the text.
	Value Value
	// Written is set for an attribute that its block sets. What it is set to is then among the origins too.
	Written bool
	Trail
}

// AnyField stands in Origin.Fields for any element, and KeyField for any key.
const (
	AnyField = "*"
	KeyField = "(key)"
)

// Trail is what an origin went through on its way into a value.
type Trail struct {
	// Inside is set when it is only a part of a longer string.
	Inside bool
	// Unevaluated is set when it went through a function that could not be computed, so the value may not have it.
	Unevaluated bool
	// Hashed is set when it went through a hash.
	Hashed bool
	// Route runs from the origin to the value.
	Route []Hop
}

// Resource returns the block of an origin that is an instance, or nil.
func (o Origin) Resource() *config.Resource {
	if o.Instance == nil {
		return nil
	}
	return o.Instance.Resource
}

// Overlaps reports whether two references are the same value, or one is a part of the other.
func (o Origin) Overlaps(other Origin) bool {
	sameBlock := o.Kind == other.Kind && o.Resource() == other.Resource() && o.Call == other.Call
	if !sameBlock || o.Kind == FromText {
		return false
	}
	for at := range min(len(o.Fields), len(other.Fields)) {
		if !covers(o.Fields[at], other.Fields[at]) && !covers(other.Fields[at], o.Fields[at]) {
			return false
		}
	}
	return o.Name == other.Name || o.Name == "" || other.Name == ""
}

func covers(field, other string) bool {
	return field == other || field == AnyField && other != KeyField
}

// Reach says how far into a value Origins looks.
type Reach int

const (
	// Elements is the value, or the elements of a list of any depth.
	Elements Reach = iota
	// Fields is also the keys and the values of maps and objects.
	Fields
	// Influences is also all that has a say in the value without being in it: conditions, and what is hashed or
	// counted.
	Influences
)

// Origins returns what a value is, may be, or has in it. Where it is one of several, that is the origins of them all.
func (in *Interpreter) Origins(v Value, reach Reach) []Origin { return in.OriginsWhen(v, reach, nil) }

// Outcomes says what an unknown condition is taken to be, if anything.
type Outcomes func(condition Value) (outcome, decided bool)

// OriginsWhen is Origins without the branches and the elements that the outcomes rule out.
func (in *Interpreter) OriginsWhen(v Value, reach Reach, outcomes Outcomes) []Origin {
	search := &originSearch{Interpreter: in, outcomes: outcomes, seen: map[visit]bool{}}
	search.value(v, reach, Trail{})
	return search.found
}

type originSearch struct {
	*Interpreter
	outcomes Outcomes
	seen     map[visit]bool
	found    []Origin
}

// rulesOut reports whether a condition, which may be nil, is taken not to have an outcome.
func (s *originSearch) rulesOut(condition Value, outcome bool) bool {
	if s.outcomes == nil || condition == nil {
		return false
	}
	taken, decided := s.outcomes(condition)
	return decided && taken != outcome
}

// visit is a term or a collection, as one way comes to it. The first route there is the one that is reported.
type visit struct {
	term                        Term
	collection                  Value
	reach                       Reach
	inside, unevaluated, hashed bool
}

func (s *originSearch) first(term Term, collection Value, reach Reach, via Trail) bool {
	here := visit{term, collection, reach, via.Inside, via.Unevaluated, via.Hashed}
	seen := s.seen[here]
	s.seen[here] = true
	return !seen && !s.Spend(2)
}

func (s *originSearch) value(v Value, reach Reach, via Trail) {
	s.descend(func() {
		switch v := v.(type) {
		case Text, Number, Bool:
			s.found = append(s.found, Origin{Kind: FromText, Value: v, Trail: via})
		case *List:
			s.entries(nil, v, reach, via)
		case *Object:
			if reach > Elements {
				s.entries(nil, v, reach, via)
			}
		case *Record:
			s.record(v, reach, via)
		case *Unknown:
			if s.first(v.Term, nil, reach, via) {
				s.unknown(v, reach, via)
			}
		}
	})
}

func (s *originSearch) entries(term Term, collection Value, reach Reach, via Trail) {
	if term == nil && !s.first(nil, collection, reach, via) {
		return
	}
	for _, entry := range s.Entries(collection) {
		if s.rulesOut(entry.If, true) {
			continue
		}
		if vague, is := entry.Key.(*Unknown); is && reach > Elements && vague.Type != cty.Number {
			s.value(vague, reach, via)
		}
		s.value(s.Force(entry.Item), reach, via)
	}
}

func (s *originSearch) record(r *Record, reach Reach, via Trail) {
	if r.self != nil {
		s.value(r.self.over(r.route), reach, via)
		return
	}
	origin := Origin{Kind: FromInstance, Instance: r.Instance, Call: r.unread, Value: r, Trail: via.after(r.route)}
	if r.Instance == nil {
		origin.Kind = FromUnread
	}
	s.found = append(s.found, origin)
	if r.Instance != nil && reach > Elements {
		s.value(s.Body(r.Instance), reach, origin.after([]Hop{{Through: r.Instance.Resource}}))
	}
}

// after returns the trail of something that took some hops before it came here.
func (t Trail) after(hops []Hop) Trail {
	if len(hops) > 0 {
		t.Route = slices.Concat(hops, t.Route)
	}
	return t
}

func (s *originSearch) unknown(u *Unknown, reach Reach, via Trail) {
	switch term := u.Term.(type) {
	case *Choice:
		if reach == Influences && term.By.Op == OpIf {
			s.value(term.By.Args[0], reach, via)
		}
		via.Unevaluated = via.Unevaluated || term.blind && len(s.Options(term)) > 1
		for _, option := range s.Options(term) {
			if term.By.Op != OpIf || !s.rulesOut(term.By.Args[0], option.When == "true") {
				s.value(option.Value, reach, via.after(u.Route))
			}
		}
	case *Several:
		if reach > Elements || !u.isMap() {
			s.entries(term, u, reach, via)
		}
	case nil:
	default:
		s.reference(u, reach, via)
	}
}

// reference adds an attribute, an output or an input, or a part of one, or else follows what was computed.
func (s *originSearch) reference(u *Unknown, reach Reach, via Trail) {
	whole, fields, trail := outermost(u, via)
	origin := Origin{Value: u, Fields: fields, Trail: trail}
	var written Value
	switch term := whole.Term.(type) {
	case *Attribute:
		written, origin.Written = s.ReadBack(u)
		origin.Kind = FromInstance
		origin.Instance = term.Of
		origin.Name = term.Name
	case *Output:
		origin.Kind = FromUnread
		origin.Call = term.Call
		origin.Name = term.Name
	case *Input:
		origin.Kind = FromInput
		origin.Name = term.Name
	case *Operation:
		if term.Op == OpIndex {
			// An element of something known, which is picked by an unknown key.
			s.value(term.Args[0], reach, trail)
		} else if term.Op != OpKey {
			s.found = append(s.found, Origin{Kind: FromText, Value: u, Trail: via})
			s.computed(term, reach, trail)
		}
		return
	default:
		return
	}
	s.found = append(s.found, origin)
	if origin.Written {
		s.value(written, reach, via)
	}
}

func fieldOf(part *Operation) string {
	if part.Op == OpKey {
		return KeyField
	} else if name, known := TextOf(part.Args[1]); known {
		return name
	}
	return AnyField
}

func (s *originSearch) computed(made *Operation, reach Reach, via Trail) {
	first, _ := argument[Value](made.Args, 0)
	if _, isFile := operandsOf(first, "file"); isFile && strings.HasSuffix(string(made.Op), "decode") {
		// Two fields of one data file have nothing in common but its name.
		return
	}
	via.Inside = true
	via.Hashed = via.Hashed || isHash(made.Op)
	via.Unevaluated = via.Unevaluated || made.Op != OpTemplate
	if reach == Influences && made.Op != "fileexists" || keepsArguments(made.Op) {
		for _, arg := range made.Args {
			s.value(arg, max(reach, Fields), via)
		}
	}
}

// keepsArguments reports whether the result of an operation may still show what went into it.
func keepsArguments(op Op) bool {
	switch op {
	case "==", "!", "&&", "||", "<", "<=", ">", ">=", "+", "-", "*", "/", "%",
		"length", "contains", "can", "index", "startswith", "endswith", "strcontains", "alltrue", "anytrue":
		return false
	}
	return !isHash(op) && !strings.HasPrefix(string(op), "file")
}

// Whole returns the unknown value that u is a part of, and the way from there to u. That is u itself, and no fields,
// for what is no part of another. It is nil when u is a part of something known.
func Whole(u *Unknown) (whole *Unknown, fields []string) {
	whole, fields, _ = outermost(u, Trail{})
	if part, is := whole.Term.(*Operation); is && part.isPart() {
		return nil, nil
	}
	return whole, fields
}

// outermost goes from a part to what it is a part of, for as long as that is unknown too. It adds their routes to via.
func outermost(u *Unknown, via Trail) (whole *Unknown, fields []string, trail Trail) {
	for {
		via = via.after(u.Route)
		part, is := u.Term.(*Operation)
		if !is || !part.isPart() || !IsUnknown(part.Args[0]) {
			slices.Reverse(fields)
			return u, fields, via
		}
		u, _ = part.Args[0].(*Unknown)
		fields = append(fields, fieldOf(part))
	}
}

func (o *Operation) isPart() bool { return o.Op == OpIndex || o.Op == OpKey }
