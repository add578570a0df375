package lang

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/memo"
)

// An expander turns blocks into their instances, and module calls into module instances.
//
// With count = 2 that is plain. With count = var.create ? 1 : 0 and create unknown, it makes the one instance that can
// exist, and records the value that its existence depends on. With count = var.n it makes one that stands for them all.
type expander struct {
	*Interpreter
	// differ keeps the answers of InstancesDiffer, and modules those of ModuleInstances.
	differ  map[*config.Block]bool
	modules map[*config.Module][]*ModuleInstance
	// instances counts the module instances made since Begin.
	instances int
}

// Membership is what makes an instance one of its block's.
type Membership struct {
	// Key is config.AnyKey when the instance stands for all of those that cannot be named.
	Key config.InstanceKey
	// Under is the unknown value of count, for_each or enabled on which it depends whether the instance exists. It is
	// nil for one that surely does.
	Under Value
	// Secret is set when the key may not be shown.
	Secret bool
}

// isCollective reports whether a block's value is a collection of instances, as it is not under enabled.
func isCollective(repetition *config.Attribute) bool {
	return repetition != nil && repetition.Name != "enabled"
}

// instancesOf is expand, done once for each module instance.
func (x *expander) instancesOf(m *ModuleInstance, block *config.Block, build func(*Scope) Value) Value {
	return x.Force(memo.Get(&m.blocks, block, func() *Thunk {
		return Later(func() Value { return x.expand(block, m.Top, build) })
	}))
}

// expand returns the instances of a block: a list under count, an object under for_each, and otherwise one or null.
func (x *expander) expand(block *config.Block, s *Scope, build func(*Scope) Value) Value {
	repetition := block.Repetition()
	if repetition == nil {
		return build(s)
	}
	mark := x.log.Mark()
	v := x.evalKey(repetition.Expr, s)
	scopes := x.repeatBy(repetition, v, s)
	secret := hidesKeys(x.log.Since(mark)) || x.tree.HasWithheld()
	x.dropLeaves(mark)
	switch {
	case IsFailure(scopes.Problem):
		return scopes.Problem
	case scopes.Problem != nil:
		return x.possibleInstances(repetition, v, s, func(inner *Scope) Value {
			inner.member.Secret = inner.member.Secret || secret
			return build(inner)
		})
	case x.keep(scopes.Size):
		return Anything
	}
	items := make([]*Thunk, scopes.Size)
	for at := range items {
		items[at] = Later(func() Value {
			inner := scopes.At(at)
			inner.member.Secret = secret
			return build(inner)
		})
	}
	switch over := scopes.Over; {
	case over != nil:
		from := Provenance{Sizer: ByInstances, KeyedBy: over.KeyedBy}
		return &Object{Keys: over.Keys, Items: items, keysFrom: over.keysFrom, Provenance: from}
	case isCollective(repetition):
		return &List{Items: items, Provenance: Provenance{Sizer: ByInstances}}
	case len(items) == 0:
		return Null{}
	}
	return x.Force(items[0])
}

// possibleInstances is expand for a repetition whose value is unknown.
func (x *expander) possibleInstances(by *config.Attribute, v Value, s *Scope, build func(*Scope) Value) Value {
	member := func(inner *Scope, key config.InstanceKey) *Thunk {
		inner.member = &Membership{Key: key, Under: v}
		return Later(func() Value { return build(inner) })
	}
	switch by.Name {
	case "enabled":
		only := member(s.Bind("", nil), config.InstanceKey{})
		options := func() []Option { return []Option{{"true", x.Force(only)}, {"false", Null{}}} }
		return choice(operation(OpIf, v), options)
	case "count":
		var index Value = opaque(cty.Number, OpKey, v)
		key := config.InstanceKey{Kind: config.AnyKey}
		most := 0
		if bound, is := v.(*Unknown); is {
			most = bound.Most
		}
		if most == 1 {
			index = Number(0)
			key = config.InstanceKey{Kind: config.CountKey}
		}
		entries := func() []Entry { return []Entry{{Key: index, Item: member(bindCount(s, index), key)}} }
		result := several(someList, operation(OpInstances, v), entries)
		result.Most = most
		return result
	}
	return several(someMap, operation(OpInstances, v), func() (instances []Entry) {
		mark := x.log.Mark()
		entries := slices.Clone(x.Entries(v))
		for at, entry := range entries {
			if is[Number](entry.Key) {
				// A list here is a set whose conversion was not followed.
				entries[at].Key = x.Force(entry.Item)
			}
		}
		secret := hidesKeys(x.log.Since(mark))
		for _, entry := range entries {
			key := config.InstanceKey{Kind: config.AnyKey}
			if name, known := entry.Key.(Text); known {
				key = config.InstanceKey{Kind: config.EachKey, Name: name.S}
			}
			inner := s.bindPair("each", Ready(entry.Key), entry.Item)
			instances = append(instances, Entry{Key: entry.Key, If: entry.If, Item: member(inner, key)})
			inner.member.Secret = secret
		}
		return instances
	})
}

func (x *expander) repeatBy(repetition *config.Attribute, v Value, s *Scope) Repetitions {
	switch repetition.Name {
	case "count":
		return x.count(x.toNumber(v), s)
	case "enabled":
		return onlyIf(x.toBool(v), s.Bind("", nil).keyed(config.InstanceKey{}))
	}
	x.watch.Used(v, AsMap)
	x.watch.Enumerated(v)
	// A list here is a set whose conversion, by ?: or a function, was not followed.
	elements, isSet := v.(*List)
	if isSet {
		v = x.keyedByElement(elements)
	}
	instances, ok := v.(*Object)
	if !ok {
		return Repetitions{Problem: cannot(v)}
	}
	x.Spend(len(instances.Keys))
	return Repetitions{Size: len(instances.Keys), Over: instances, At: func(at int) *Scope {
		key := instances.Items[at]
		if !isSet || !x.options.Leaves {
			key = Ready(instances.Key(at))
		}
		instance := config.InstanceKey{Kind: config.EachKey, Name: instances.Keys[at]}
		return s.bindPair("each", key, instances.Items[at]).keyed(instance)
	}}
}

func (s *Scope) keyed(key config.InstanceKey) *Scope {
	s.member = &Membership{Key: key}
	return s
}

func bindCount(s *Scope, index Value) *Scope {
	return s.Bind("count", Ready(&Object{Keys: indexKeys, Items: []*Thunk{Ready(index)}}))
}

func (x *expander) count(v Value, s *Scope) Repetitions {
	n, ok := v.(Number)
	size, whole := n.Whole()
	switch {
	case !ok || !whole || size < 0:
		return Repetitions{Problem: cannot(v)}
	case size > maxElements:
		return Repetitions{Problem: x.past(limitElements)}
	}
	x.Spend(size)
	return Repetitions{Size: size, At: func(at int) *Scope {
		return bindCount(s, Number(at)).keyed(config.InstanceKey{Kind: config.CountKey, Position: at})
	}}
}

func (x *expander) keyedByElement(set *List) Value {
	items := make(map[string]*Thunk, len(set.Items))
	keys := make([]Text, len(set.Items))
	for at, item := range set.Items {
		element := x.Force(item)
		key, ok := element.(Text)
		if !ok {
			x.watch.Used(element, AsText)
			return cannot(element)
		}
		items[key.S] = item
		keys[at] = key
	}
	return x.keyedWith(newObject(items, set.Provenance), keys)
}

// Unsuitable returns why for_each surely rejects a value that is not null, or NoCause.
func (in *Interpreter) Unsuitable(v Value) Cause {
	switch v := v.(type) {
	case Text, Number, Bool:
		return NotKeyed
	case *List:
		if !v.Set && (v.Structural || v.typed()) {
			return NotKeyed
		}
		notText := func(element Value) bool {
			return !is[Text](element) && IsFailure(cannot(element)) && !IsFailure(element)
		}
		if v.Set && slices.ContainsFunc(in.ForceAll(v.Items), notText) {
			return NotText
		}
	}
	return NoCause
}
