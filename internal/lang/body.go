package lang

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
)

// isMeta reports whether a name in a top-level block is the language's own, and so is no argument of the object.
func isMeta(name string) bool {
	switch name {
	case "count", "for_each", "depends_on", "provider", "providers", "lifecycle", "provisioner", "connection":
		return true
	}
	return false
}

// Body returns the arguments that an instance is given. The nested blocks of one type are a list of such objects, in
// which a dynamic block is as many as it makes. In JSON they are as they were written: an object, or a list of them.
func (in *Interpreter) Body(instance *Instance) *Object {
	if instance.body == nil {
		instance.body = in.bodyOf(instance.Resource.Block, instance.Scope, true)
	}
	return instance.body
}

// BodyOf is Body for any top-level block, such as a provider or an unread call.
func (in *Interpreter) BodyOf(block *config.Block, s *Scope) *Object {
	return in.bodyOf(block, s, true)
}

func (in *Interpreter) bodyOf(block *config.Block, s *Scope, topLevel bool) *Object {
	items := make(map[string]*Thunk, len(block.Attributes))
	for _, argument := range block.Attributes {
		if !topLevel || !isMeta(argument.Name) {
			items[argument.Name] = Later(func() Value { return in.argument(argument, s) })
		}
	}
	for _, nested := range block.Blocks {
		if items[nested.Type] == nil && (!topLevel || !isMeta(nested.Type)) {
			items[nested.Type] = Later(func() Value { return in.bodiesOf(block.AllNested(nested.Type), s) })
		}
	}
	in.Spend(partCost * len(items))
	return ObjectOf(items)
}

func (in *Interpreter) bodiesOf(blocks []*config.Block, s *Scope) Value {
	bodies := &List{Provenance: Provenance{Sizer: ByBlocks, Typing: structural}}
	var under []Value
	for _, block := range blocks {
		scopes, unknown := in.scopesOf(block, s)
		for _, inner := range scopes {
			bodies.Items = append(bodies.Items, Later(func() Value { return in.bodyOf(block, inner, false) }))
		}
		if unknown != nil {
			under = append(under, unknown)
		}
	}
	if under != nil {
		return in.gathered(someList, operation(OpFor, under...), bodies)
	}
	return bodies
}

// scopesOf returns the scopes that a nested block has or may have, and the unknown collection that decides which.
func (in *Interpreter) scopesOf(block *config.Block, s *Scope) (scopes []*Scope, unknown Value) {
	if block.Dynamic == nil {
		return []*Scope{s}, nil
	}
	over := in.evalKey(block.Dynamic.ForEach.Expr, s)
	for _, entry := range in.Entries(over) {
		scopes = append(scopes, s.bindPair(block.Dynamic.Iterator, Ready(entry.Key), entry.Item))
	}
	if _, known := SizeOf(over); !known {
		unknown = over
	}
	return scopes, unknown
}

// Argument is one place where an argument is written, and what it comes to there.
type Argument struct {
	*config.Attribute
	Value Value
}

// Arguments finds an argument in a top-level block, through nested and dynamic blocks, and through objects where the
// blocks are written as those. An empty path finds every argument.
func (in *Interpreter) Arguments(block *config.Block, s *Scope, at catalog.Path) []Argument {
	return in.findArguments(block, s, at, true)
}

func (in *Interpreter) findArguments(block *config.Block, s *Scope, at catalog.Path, topLevel bool) []Argument {
	var found []Argument
	anyDepth := len(at) > 0 && at[0] == catalog.AnyDepth
	if anyDepth {
		found = in.findArguments(block, s, at[1:], topLevel)
	}
	// enter returns the rest of the path inside something of that name.
	enter := func(name string) (catalog.Path, bool) {
		if len(at) == 0 || anyDepth {
			return at, !topLevel || !isMeta(name)
		}
		return at[1:], at[0] == name
	}
	for _, attribute := range block.Attributes {
		if rest, leads := enter(attribute.Name); leads && (!anyDepth || len(attribute.AsBlocks()) > 0) {
			for _, v := range in.At(in.argument(attribute, s), rest) {
				found = append(found, Argument{attribute, v})
			}
		}
	}
	for _, nested := range block.Blocks {
		if rest, leads := enter(nested.Type); leads && !in.Spent() {
			scopes, _ := in.scopesOf(nested, s)
			for _, inner := range scopes {
				found = append(found, in.findArguments(nested, inner, rest, false)...)
			}
		}
	}
	return found
}

// At returns what a value has at a path, going into every element of the lists on the way.
func (in *Interpreter) At(v Value, at catalog.Path) (found []Value) {
	if len(at) == 0 {
		return []Value{v}
	}
	in.descend(func() { found = in.below(v, at) })
	return found
}

func (in *Interpreter) below(v Value, at catalog.Path) []Value {
	var found []Value
	anyDepth := at[0] == catalog.AnyDepth
	if _, oneOf := asChoice(v); oneOf {
		for _, option := range in.possibleValues(v) {
			found = append(found, in.At(option, at)...)
		}
		return found
	}
	isList := isListOrSet(v)
	_, isSeveral := TermOf[*Several](v)
	hasEntries := is[*Object](v) || isSeveral
	if isList || anyDepth && hasEntries {
		for _, entry := range in.Entries(v) {
			found = append(found, in.At(in.Force(entry.Item), at)...)
		}
	}
	if isList {
		return found
	} else if anyDepth {
		return append(found, in.At(v, at[1:])...)
	}
	return slices.DeleteFunc(in.At(in.Field(v, at[0]), at[1:]), IsFailure)
}

// ReadBack returns what an attribute of an instance, or a part of one, was set to, if its block sets it.
func (in *Interpreter) ReadBack(v Value) (Value, bool) { return in.readBack(v, 0) }

// maxIndexes is the most indexes into an attribute that are read back. Attributes that are set to parts of each other
// gain more without end.
const maxIndexes = 16

func (in *Interpreter) readBack(v Value, indexes int) (Value, bool) {
	vague, is := v.(*Unknown)
	if record, nested := v.(*Record); nested && record.self != nil {
		vague = record.self.over(record.route)
		is = true
	}
	if !is {
		return nil, false
	}
	// The route is copied, and grows without end where attributes are set to each other.
	const hopsPerStep = 8
	if in.Spend(1 + len(vague.Route)/hopsPerStep) {
		return nil, false
	}
	var written Value
	switch term := vague.Term.(type) {
	case *Attribute:
		name := term.Name
		if name == "output" && term.Of.Resource.Type == builtinType {
			name = "input"
		}
		item, set := in.Body(term.Of).Find(name)
		if !set {
			return nil, false
		}
		written = in.cross(in.Force(item), Hop{Through: term.Of.Resource})
		if term.Of.Resource.Type == builtinType {
			return in.cross(written, vague.Route...), true
		}
	case *Operation:
		if term.Op != OpIndex || indexes == maxIndexes {
			return nil, false
		}
		whole, set := in.readBack(term.Args[0], indexes+1)
		if !set {
			return nil, false
		}
		if l, is := whole.(*List); is && l.Set {
			whole = &List{Items: l.Items}
		}
		written = in.Index(whole, term.Args[1])
	default:
		return nil, false
	}
	// A null leaves the argument to the provider.
	return in.cross(written, vague.Route...), !IsNull(written) && !IsFailure(written)
}
