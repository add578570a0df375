package lang

import (
	"slices"
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/lists"
)

// Most collections that matter are partly unknown, and yet much can be said of their elements:
//
//	merge(var.extra_sites, { www = aws_acm_certificate.www.arn })
//
// has an unknown size, surely a key www, and whatever the caller adds. So the rest of the package asks a collection for
// its entries, known or not. One entry with an unknown key stands for all those that cannot be named.

// Entries returns the elements that a collection has, or, when it is unknown, those that it may have. Where none can
// be named, one entry with an unknown key stands for them all. It returns nothing for what is not a collection.
func (in *Interpreter) Entries(v Value) []Entry {
	var entries []Entry
	switch v := v.(type) {
	case *List:
		for at, item := range v.Items {
			entries = append(entries, Entry{Key: Number(at), Item: item})
			if v.Set {
				entries[at].Key = in.Force(item)
			}
		}
	case *Object:
		for at, item := range v.Items {
			entries = append(entries, Entry{Key: v.Key(at), Item: item})
		}
	case *Unknown:
		entries = in.unknownEntries(v)
	}
	in.Spend(len(entries))
	return entries
}

// someKeyOf returns whichever key or position of a collection a loop has reached.
func someKeyOf(collection Value) *Unknown { return opaque(cty.NilType, OpKey, collection) }

// elementsOf computes the element of each of the Entries.
func (in *Interpreter) elementsOf(v Value) []Value {
	return lists.Map(in.Entries(v), func(entry Entry) Value { return in.Force(entry.Item) })
}

func (in *Interpreter) unknownEntries(u *Unknown) []Entry {
	var entries []Entry
	switch term := u.Term.(type) {
	case *Several:
		entries = partsOf(in, &term.entries)
	case *Choice:
		entries = in.entriesOfOptions(term)
	default:
		key := someKeyOf(u)
		element := in.part(u, key)
		if u.Type.IsSetType() {
			return []Entry{{Key: element, Item: Ready(element)}}
		}
		return []Entry{{Key: key, Item: Ready(element)}}
	}
	if len(u.Route) == 0 {
		return entries
	}
	return in.eachEntry(entries, func(v Value) Value { return in.cross(v, u.Route...) })
}

// entriesOfOptions makes one entry of those that several options have under the same key.
func (in *Interpreter) entriesOfOptions(c *Choice) []Entry {
	type whenItem struct {
		when string
		item *Thunk
	}
	var entries []Entry
	under := map[string][]whenItem{}
	for _, option := range in.Options(c) {
		var ofOption []Entry
		in.descend(func() { ofOption = in.Entries(option.Value) })
		for _, entry := range ofOption {
			key, known := TextOf(entry.Key)
			if !known {
				entries = append(entries, entry)
				continue
			}
			under[key] = append(under[key], whenItem{option.When, entry.Item})
			if len(under[key]) > 1 {
				continue
			}
			entry.Item = Later(func() Value {
				if len(under[key]) == 1 {
					return in.Force(under[key][0].item)
				}
				return choice(c.By, func() (options []Option) {
					for _, one := range under[key] {
						options = append(options, Option{one.when, in.Force(one.item)})
					}
					return options
				})
			})
			entries = append(entries, entry)
		}
	}
	return entries
}

func (in *Interpreter) eachEntry(entries []Entry, do func(Value) Value) []Entry {
	changed := slices.Clone(entries)
	for at, entry := range entries {
		changed[at].Item = Later(func() Value { return do(in.Force(entry.Item)) })
	}
	in.Spend(len(entries))
	return changed
}

// eachElement returns a collection of some type, with what something makes of each element of an unknown one. A set's
// elements are their own keys, so in a list they have unknown positions instead.
func (in *Interpreter) eachElement(u *Unknown, ty cty.Type, by *Operation, do func(Value) Value) *Unknown {
	return several(ty, by, func() []Entry {
		entries := in.eachEntry(in.Entries(u), do)
		if u.Type.IsSetType() && ty.IsListType() {
			return in.reordered(ty, by, entries)
		}
		return entries
	})
}

// gathered returns a list or a set of unknown size, made by a function of the elements of some collections.
func (in *Interpreter) gathered(ty cty.Type, by *Operation, from ...Value) *Unknown {
	return several(ty, by, func() []Entry {
		var entries []Entry
		for _, collection := range from {
			entries = append(entries, in.Entries(collection)...)
		}
		return in.reordered(ty, by, entries)
	})
}

// reordered gives entries the keys that they have in a new list or set: unknown positions, or themselves.
func (in *Interpreter) reordered(ty cty.Type, by *Operation, entries []Entry) []Entry {
	position := opaque(cty.Number, OpKey, &Unknown{Term: by})
	for at := range entries {
		entries[at].Key = position
		entries[at].least = 0
		if ty.IsSetType() {
			entries[at].Key = in.Force(entries[at].Item)
		}
	}
	return entries
}

// among returns the element of a collection under a key, when one of the two is unknown.
func (in *Interpreter) among(collection, key Value) *Unknown {
	wanted, known := TextOf(key)
	position, positioned := key.(Number)
	result := choice(operation(OpIndex, key), func() []Option {
		var options []Option
		for at, entry := range in.Entries(collection) {
			switch name, named := TextOf(entry.Key); {
			case !named && positioned && int(position) < entry.least:
			case !named:
				options = append(options, Option{"#" + strconv.Itoa(at), in.Force(entry.Item)})
			case !known || name == wanted:
				options = append(options, Option{name, in.Force(entry.Item)})
			}
		}
		return options
	})
	if made, is := TermOf[*Several](collection); is && sortsByValue(made.By.Op) {
		picked, _ := TermOf[*Choice](result)
		picked.blind = true
	}
	return result
}

func sortsByValue(op Op) bool {
	return slices.Contains([]Op{"sort", "distinct", "toset", "setunion", "setintersection", "setsubtract"}, op)
}

// maxNamed is the most entries that are told apart in a collection of unknown size which is made from others.
const maxNamed = maxElements / 10

// concatenated returns the entries of some lists, one after another. Each has at least the known elements before it.
// Where positions are unknown an element is listed once, so a list that is joined to itself does not grow.
func (in *Interpreter) concatenated(call *Operation) []Entry {
	var entries []Entry
	listed := map[*Thunk]bool{}
	before := 0
	exact := true
	for _, list := range call.Args {
		size, known := SizeOf(list)
		exact = exact && known && before+size <= maxNamed
		for at, entry := range in.reordered(someList, call, slices.Clone(in.Entries(list))) {
			entry.least = before
			if known {
				entry.least += at
			}
			switch {
			case exact:
				entry.Key = Number(entry.least)
			case listed[entry.Item]:
				continue
			case entry.If == nil:
				listed[entry.Item] = true
			}
			entries = append(entries, entry)
		}
		before += size
	}
	return entries
}

// firstOf returns whichever of some values a function such as coalesce() picks.
func firstOf(values ...Value) *Unknown {
	return choice(operation(OpFallback), func() []Option { return numbered(values) })
}

// numbered returns options that only their positions tell apart.
func numbered(values []Value) []Option {
	options := make([]Option, len(values))
	for at, v := range values {
		options[at] = Option{strconv.Itoa(at), v}
	}
	return options
}
