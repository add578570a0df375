package lang

import (
	"slices"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/lists"
)

// unknownResult says what can be said of a call that gave no known value: which elements it is made of, if the function
// only moves those about, and otherwise just what it was called with.
func (fn *functions) unknownResult(call *Operation) Value {
	if len(call.Args) == 0 || fn.Spent() {
		return &Unknown{Term: call}
	}
	first := call.Args[0]
	list := func(entries func() []Entry) Value {
		return several(someList, call, func() []Entry { return fn.reordered(someList, call, entries()) })
	}
	switch call.Op {
	case "list", "map":
		return fn.legacyConstructor(call)
	case "concat":
		return several(someList, call, func() []Entry { return fn.concatenated(call) })
	case "setunion":
		return fn.gathered(someSet, call, call.Args...)
	case "setintersection", "setsubtract":
		return fn.gathered(someSet, call, first)
	case "compact", "distinct", "reverse", "slice", "sort", "values", "matchkeys":
		result := fn.gathered(someList, call, first)
		result.Most, _ = SizeOf(first)
		return result
	case "flatten":
		return list(func() []Entry { return fn.leavesOf(first) })
	case "keys":
		return list(func() []Entry {
			entries := slices.Clone(fn.Entries(first))
			for at := range entries {
				entries[at].Item = Ready(entries[at].Key)
			}
			return entries
		})
	case "merge":
		return several(someMap, call, func() []Entry { return fn.merged(call.Args) })
	case "zipmap":
		return several(someMap, call, func() []Entry { return fn.zipped(first, call.Args[len(call.Args)-1]) })
	case "setproduct":
		return list(func() []Entry { return fn.combinations(call.Args) })
	case "chunklist":
		return fn.gathered(someList, call, tupleOf(fn.gathered(someList, call, first)))
	case "one":
		return fn.among(first, someKeyOf(first))
	case "coalescelist":
		return choice(call, func() []Option { return fn.firstLists(call.Args) })
	case "jsondecode", "yamldecode":
		encoded, _ := operandsOf(first, call.Op[:4]+"encode")
		// To a plan, one unknown part makes all of the document unknown.
		if len(encoded) == 1 && !fn.options.Planning {
			vague, _ := first.(*Unknown)
			return fn.cross(fn.roundTrip(encoded[0]), vague.Route...)
		}
	case "cidrsubnets":
		// The list has a known length, but the call may yet fail.
		fn.doubts++
		return &List{Items: fn.eachItem(lists.Map(call.Args[1:], Ready), func(at int, _ Value) Value {
			return opaque(cty.String, OpIndex, &Unknown{Term: call}, Number(at))
		})}
	}
	return fn.unknownText(call)
}

// legacyConstructor is list() and map(), which were Terraform 0.11's way to write a tuple and an object. Today's
// engines reject them, so the result is never known.
func (fn *functions) legacyConstructor(call *Operation) Value {
	if call.Op == "list" {
		return several(someList, call, func() []Entry { return fn.Entries(tupleOf(call.Args...)) })
	}
	return several(someMap, call, func() (entries []Entry) {
		for at := 1; at < len(call.Args); at += 2 {
			entries = append(entries, Entry{Key: fn.toText(call.Args[at-1]), Item: Ready(call.Args[at])})
		}
		return entries
	})
}

// unknownText is unknownResult for the functions that put strings together.
func (fn *functions) unknownText(call *Operation) Value {
	var result Value
	switch {
	case call.Op == "format":
		result = fn.formatAsTemplate(call.Args)
	case call.Op == "join" && len(call.Args) == 2:
		result = fn.join(call.Args[0], call.Args[1])
	}
	if IsUnknown(result) && result != Anything {
		return result
	}
	return &Unknown{Term: call}
}

// spreadUnknown is the result of f(list...) on a list of unknown length.
func (fn *functions) spreadUnknown(name string, args []Value) Value {
	call := operation(Op(name+"..."), args...)
	last := len(args) - 1
	spread := func() []Value { return slices.Concat(args[:last], fn.elementsOf(args[last])) }
	switch name {
	case "merge":
		return several(someMap, call, func() (entries []Entry) {
			for _, arg := range spread() {
				entries = append(entries, fn.Entries(arg)...)
			}
			return entries
		})
	case "concat":
		return several(someList, call, func() []Entry { return fn.Entries(fn.gathered(someList, call, spread()...)) })
	}
	return &Unknown{Term: call}
}

// leavesOf returns what is left of a value when every list in it is opened up. One that is in it twice is opened once.
func (fn *functions) leavesOf(v Value) []Entry {
	var leaves []Entry
	opened := map[Value]bool{}
	for pending := []Value{v}; len(pending) > 0 && !fn.Spend(1); {
		v = pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if _, oneOf := TermOf[*Choice](v); !oneOf && !isListOrSet(v) {
			leaves = append(leaves, Entry{Item: Ready(v)})
		} else if !opened[v] {
			parts := fn.inside(v)
			slices.Reverse(parts)
			opened[v] = true
			pending = append(pending, parts...)
		}
	}
	return leaves
}

// inside returns the options of a choice, or the elements of a collection.
func (fn *functions) inside(v Value) []Value {
	either, oneOf := asChoice(v)
	if !oneOf {
		return fn.elementsOf(v)
	}
	values := fn.possibleValues(either)
	for at, option := range values {
		values[at] = fn.cross(option, either.Route...)
	}
	return values
}

// merged returns the entries of some maps, without those that a later map surely overrides.
func (fn *functions) merged(args []Value) []Entry {
	var entries []Entry
	for _, arg := range args {
		if later, known := arg.(*Object); known {
			fn.Spend(len(entries))
			entries = slices.DeleteFunc(entries, func(entry Entry) bool {
				key, named := entry.Key.(Text)
				_, overridden := later.Find(key.S)
				return named && overridden
			})
		}
		entries = append(entries, fn.Entries(arg)...)
	}
	return entries
}

// combinations returns a tuple for each way to take one entry of each collection. Where that would make too many, one
// element stands for all those of a collection.
func (fn *functions) combinations(collections []Value) []Entry {
	rows := [][]*Thunk{nil}
	for _, collection := range collections {
		column := lists.Map(fn.Entries(collection), func(entry Entry) *Thunk { return entry.Item })
		if len(rows)*len(column) > maxNamed {
			column = []*Thunk{Ready(fn.among(collection, someKeyOf(collection)))}
		}
		if fn.Spend(partCost * len(rows) * len(column)) {
			return nil
		}
		rows = extended(rows, column)
	}
	return lists.Map(rows, func(row []*Thunk) Entry { return Entry{Item: Ready(&List{Items: row})} })
}

func (fn *functions) zipped(keys, values Value) []Entry {
	var entries []Entry
	for _, key := range fn.Entries(keys) {
		item := Later(func() Value { return fn.Index(values, key.Key) })
		entries = append(entries, Entry{Key: fn.toText(fn.Force(key.Item)), Item: item})
	}
	return entries
}

// firstLists returns the arguments of coalescelist() up to the first that surely has an element.
func (fn *functions) firstLists(args []Value) []Option {
	var possible []Value
	for _, arg := range args {
		if size, _ := SizeOf(arg); size > 0 {
			return numbered(append(possible, arg))
		} else if IsUnknown(arg) {
			possible = append(possible, arg)
		}
	}
	return numbered(possible)
}
