package lang

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/memo"
)

// Whether a change replaces a resource often turns on values that neither revision shows:
//
//	name = "${var.app}-db"    # before
//	name = "${var.app}-web"   # after
//
// These differ whatever var.app is. So unknown values are compared by what they refer to, piece by piece, and an input
// counts as the same on both sides. Same and Different are proofs. Whatever falls short of one is Unclear.

// Verdict is how two values compare.
type Verdict int

const (
	// Same means that they are equal whatever the unknown values are.
	Same Verdict = iota
	// Unclear means that the source does not tell.
	Unclear
	// Sometimes means that both are chosen by the same unknown selector, and differ for some of its values.
	Sometimes
	// Different means that they differ whatever the unknown values are.
	Different
)

// A Comparison holds values of one interpreter against those of another, or of the same. An input that was not given is
// the same unknown on both sides. Scalars compare as a provider would take them, so 80 is the same as "80".
type Comparison struct {
	Before, After *Interpreter
	// Attributes is asked first when either value is an attribute of an instance, and may decide. Otherwise an
	// attribute that its block sets stands for what it is set to, and others are the same when their instances have one
	// address.
	Attributes func(before, after Value) (verdict Verdict, decided bool)
	// Outputs, if set, compares two outputs of unread modules. Otherwise they are the same when their addresses and the
	// arguments of their calls are.
	Outputs func(before, after *Output) Verdict

	known map[[2]Term]Verdict
	// calls has the verdicts on the arguments of unread calls, which each of their outputs needs.
	calls map[[2]unreadInstance]Verdict
}

// Compare compares two values. The elements of a list count in their order.
func (c *Comparison) Compare(before, after Value) Verdict {
	if c.Before.Spend(1) || c.After.Spend(1) {
		return Unclear
	}
	verdict := Unclear
	c.After.descend(func() { verdict = c.compare(asReference(before), asReference(after)) })
	if c.Before.Spent() || c.After.Spent() {
		return Unclear
	}
	return verdict
}

// asReference turns a whole instance into an attribute without a name, and a nested block into a part of its resource.
func asReference(v Value) Value {
	switch r, is := v.(*Record); {
	case !is:
		return v
	case r.Instance != nil:
		return &Unknown{Term: &Attribute{Of: r.Instance}}
	case r.self != nil:
		return r.self
	default:
		return &Unknown{Term: &Output{Call: r.unread, Scope: r.scope}}
	}
}

func (c *Comparison) compare(before, after Value) Verdict {
	a, vagueBefore := before.(*Unknown)
	b, vagueAfter := after.(*Unknown)
	switch {
	case saysNothing(before) || saysNothing(after):
		return Unclear
	case !vagueBefore && !vagueAfter:
		return c.knownValues(before, after)
	case !vagueBefore || !vagueAfter:
		return c.unknownValues(before, after)
	}
	return remember(c, &c.known, [2]Term{a.Term, b.Term}, func() Verdict { return c.unknownValues(before, after) })
}

// saysNothing reports whether a value is a failure, or an unknown that does not even say what it refers to.
func saysNothing(v Value) bool {
	vague, unknown := v.(*Unknown)
	return IsFailure(v) || unknown && vague.Term == nil
}

// remember works a verdict out once, unless the allowance runs out first.
func remember[K comparable](c *Comparison, verdicts *map[K]Verdict, key K, decide func() Verdict) Verdict {
	verdict := memo.Get(verdicts, key, func() Verdict {
		// This is the answer if a cycle in the configuration leads back here.
		(*verdicts)[key] = Unclear
		return decide()
	})
	if c.Before.Spent() || c.After.Spent() {
		delete(*verdicts, key)
	}
	return verdict
}

func (c *Comparison) knownValues(before, after Value) Verdict {
	switch a := before.(type) {
	case Null:
		return sameIf(IsNull(after))
	case *List:
		b, is := after.(*List)
		if !is || len(a.Items) != len(b.Items) {
			return Different
		} else if a.Set || b.Set {
			return c.Unordered(a, b)
		}
		return c.items(a.Items, b.Items)
	case *Object:
		b, is := after.(*Object)
		if !is || !slices.Equal(a.Keys, b.Keys) {
			return Different
		}
		return c.items(a.Items, b.Items)
	}
	a, exactBefore := TextOf(before)
	b, exactAfter := TextOf(after)
	if !exactBefore || !exactAfter {
		return sameIf(before == after)
	}
	return sameIf(a == b)
}

func sameIf(same bool) Verdict {
	if same {
		return Same
	}
	return Different
}

func (c *Comparison) items(before, after []*Thunk) Verdict {
	verdict := Same
	for at := 0; at < len(before) && verdict != Different; at++ {
		verdict = max(verdict, c.Compare(c.Before.Force(before[at]), c.After.Force(after[at])))
	}
	return verdict
}

// Unordered compares two values as sets: each element of one must be in the other.
func (c *Comparison) Unordered(before, after Value) Verdict {
	a, knownBefore := before.(*List)
	b, knownAfter := after.(*List)
	if !knownBefore || !knownAfter {
		// They may differ in order alone.
		return min(c.Compare(before, after), Unclear)
	} else if len(a.Items) == len(b.Items) && c.items(a.Items, b.Items) == Same {
		return Same
	}
	olds := c.Before.ForceAll(a.Items)
	news := c.After.ForceAll(b.Items)
	// Each element is as near to the other set as to the nearest element of it.
	nearest := slices.Repeat([]Verdict{Different}, len(olds)+len(news))
	for i, old := range olds {
		for j := 0; j < len(news) && !c.After.Spent(); j++ {
			verdict := c.Compare(old, news[j])
			nearest[i] = min(nearest[i], verdict)
			nearest[len(olds)+j] = min(nearest[len(olds)+j], verdict)
		}
	}
	if c.After.Spent() {
		return Unclear
	}
	return slices.Max(nearest)
}

func (c *Comparison) unknownValues(before, after Value) Verdict {
	_, attributeBefore := TermOf[*Attribute](before)
	_, attributeAfter := TermOf[*Attribute](after)
	if c.Attributes != nil && (attributeBefore || attributeAfter) {
		if verdict, decided := c.Attributes(before, after); decided {
			return verdict
		}
	}
	if written, set := c.Before.ReadBack(before); set {
		if also, set := c.After.ReadBack(after); set {
			after = also
		}
		return c.Compare(written, after)
	} else if written, set := c.After.ReadBack(after); set {
		return c.Compare(before, written)
	}
	if verdict, decided := c.choices(before, after); decided {
		return verdict
	} else if isTemplate(before) || isTemplate(after) {
		return c.templates(before, after)
	}
	a, vagueBefore := before.(*Unknown)
	b, vagueAfter := after.(*Unknown)
	if !vagueBefore || !vagueAfter {
		return Unclear
	}
	return c.terms(a, b)
}

func (c *Comparison) terms(before, after *Unknown) Verdict {
	same := false
	switch a := before.Term.(type) {
	case *Input:
		b, is := after.Term.(*Input)
		same = is && *a == *b
	case *Attribute:
		b, is := after.Term.(*Attribute)
		same = is && a.Name == b.Name && a.Of.Address().ID() == b.Of.Address().ID()
	case *Output:
		if b, is := after.Term.(*Output); is {
			return c.outputs(a, b)
		}
	case *Operation:
		if b, is := after.Term.(*Operation); is {
			return c.operations(a, b)
		}
	case *Several:
		b, is := after.Term.(*Several)
		same = is && c.operations(a.By, b.By) == Same && c.sameEntries(c.Before.Entries(before), c.After.Entries(after))
	}
	return min(sameIf(same), Unclear)
}

func (c *Comparison) outputs(a, b *Output) Verdict {
	if c.Outputs != nil {
		return c.Outputs(a, b)
	} else if a.Name != b.Name || a.Call.Address() != b.Call.Address() {
		return Unclear
	}
	return remember(c, &c.calls, [2]unreadInstance{{a.Call, a.Scope}, {b.Call, b.Scope}}, func() Verdict {
		return min(c.Compare(c.Before.BodyOf(a.Call.Block, a.Scope), c.After.BodyOf(b.Call.Block, b.Scope)), Unclear)
	})
}

// unreadInstance is one instance of a call whose module was not read.
type unreadInstance struct {
	call  *config.Call
	scope *Scope
}

func (c *Comparison) operations(a, b *Operation) Verdict {
	if a.Op != b.Op || len(a.Args) != len(b.Args) {
		return Unclear
	}
	verdict := c.items(lists.Map(a.Args, Ready), lists.Map(b.Args, Ready))
	if losesNothing(a.Op) {
		return verdict
	}
	changesCase := (a.Op == "lower" || a.Op == "upper") && len(a.Args) == 1
	if changesCase && endsDiffer(piecesOf(a.Args[0]).folded(), piecesOf(b.Args[0]).folded()) {
		return Different
	}
	return min(verdict, Unclear)
}

// losesNothing reports whether a function gives different results for different arguments.
func losesNothing(op Op) bool {
	_, hashesText := digests[string(op)]
	encodings := []Op{"jsonencode", "yamlencode", "base64encode", "urlencode", "uuidv5", "!"}
	return hashesText || slices.Contains(encodings, op)
}

func (c *Comparison) sameEntries(before, after []Entry) bool {
	return slices.EqualFunc(before, after, func(a, b Entry) bool {
		if (a.If == nil) != (b.If == nil) || a.If != nil && c.Compare(a.If, b.If) != Same {
			return false
		}
		return c.Compare(a.Key, b.Key) == Same && c.Compare(c.Before.Force(a.Item), c.After.Force(b.Item)) == Same
	})
}

// choices compares values of which one at least is a Choice. With the same selector, each option meets its like.
// Otherwise any may meet any.
func (c *Comparison) choices(before, after Value) (Verdict, bool) {
	a, oneOfBefore := TermOf[*Choice](before)
	b, oneOfAfter := TermOf[*Choice](after)
	if !oneOfBefore && !oneOfAfter {
		return Unclear, false
	}
	olds := []Option{{Value: before}}
	news := []Option{{Value: after}}
	if oneOfBefore {
		olds = c.Before.Options(a)
	}
	if oneOfAfter {
		news = c.After.Options(b)
	}
	paired := oneOfBefore && oneOfAfter && c.operations(a.By, b.By) == Same
	seen := map[Verdict]bool{}
	if paired {
		byWhen := map[string][]Value{}
		for _, option := range news {
			byWhen[option.When] = append(byWhen[option.When], option.Value)
		}
		// An option that only one side has is an input that the other does not accept.
		for _, old := range olds {
			if likes := byWhen[old.When]; len(likes) > 0 {
				seen[c.Compare(old.Value, likes[0])] = true
				byWhen[old.When] = likes[1:]
			}
		}
	}
	for i := 0; !paired && i < len(olds)*len(news) && len(seen) < 2; i++ {
		seen[c.Compare(olds[i/len(news)].Value, news[i%len(news)].Value)] = true
	}
	switch {
	case len(seen) == 1 && seen[Same]:
		return Same, true
	case len(seen) == 1 && seen[Different]:
		return Different, true
	case paired && (seen[Different] || seen[Sometimes]):
		return Sometimes, true
	}
	return Unclear, true
}
