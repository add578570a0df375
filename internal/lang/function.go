package lang

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// A function is called in one of three ways, tried in this order:
//
//   - A builtin is written here, and works on a collection whose elements are not known: length([aws_vpc.a.id]) is 1.
//   - A library function comes from go-cty, and needs its arguments in full: upper("a").
//   - If neither gives a value, unknownResult says what can still be said: concat(var.extra, ["a"]) has an "a" in it.

// functions calls Terraform's functions.
type functions struct {
	*Interpreter
	// files are by name, and templates, those of templatestring(), by their text.
	files, templates map[string]*file
	called           map[plainCall]Value
}

// builtin is a function that is implemented here, because it must work on a collection with unknown elements, must tell
// the watcher what it does, or differs from go-cty's. The rest come from the library.
type builtin struct {
	least, most int
	call        func(in *functions, args []Value) Value
}

const many = math.MaxInt

func unary(call func(*functions, Value) Value) builtin {
	return builtin{1, 1, func(fn *functions, args []Value) Value { return call(fn, args[0]) }}
}

// onFirst makes a builtin of a function whose first argument must be a list, an object or a file, as need says.
func onFirst[T any](n int, need func(*functions, Value) (T, Value), call func(*functions, T, []Value) Value) builtin {
	return builtin{n, n, func(fn *functions, args []Value) Value {
		first, problem := need(fn, args[0])
		if problem != nil {
			return problem
		}
		return call(fn, first, args)
	}}
}

// builtins is filled in by init, since the functions lead back to it.
var builtins map[string]builtin

func init() {
	list := (*functions).needList
	object := (*functions).needObject
	opened := (*functions).open
	decidedBy := func(decisive Bool) builtin {
		return onFirst(1, list, func(fn *functions, l *List, _ []Value) Value { return fn.allOrAny(l, decisive) })
	}
	conversion := func(to Constraint) builtin {
		return unary(func(fn *functions, v Value) Value {
			converted := fn.convert(v, to)
			if is[Text](v) && to.IsPrimitiveType() && IsFailure(converted) {
				return refused
			}
			return converted
		})
	}
	extreme := func(pick func(a, b Number) Value) builtin {
		return builtin{1, many, func(fn *functions, args []Value) Value { return fn.fold(args, pick) }}
	}
	builtins = map[string]builtin{
		"alltrue":        decidedBy(false),
		"anytrue":        decidedBy(true),
		"coalesce":       {1, many, (*functions).coalesce},
		"coalescelist":   {1, many, (*functions).coalesceList},
		"compact":        onFirst(1, list, (*functions).compact),
		"concat":         {1, many, (*functions).concat},
		"contains":       onFirst(2, list, (*functions).contains),
		"distinct":       unary((*functions).distinct),
		"element":        {2, 2, func(fn *functions, a []Value) Value { return fn.Element(a[0], a[1]) }},
		"endswith":       textTest(strings.HasSuffix),
		"file":           onFirst(1, opened, (*functions).fileText),
		"filebase64":     onFirst(1, opened, (*functions).fileBase64),
		"fileexists":     unary((*functions).fileExists),
		"fileset":        {2, 2, (*functions).fileSet},
		"flatten":        onFirst(1, list, (*functions).flatten),
		"index":          onFirst(2, list, (*functions).index),
		"keys":           onFirst(1, object, (*functions).keys),
		"length":         unary((*functions).length),
		"lookup":         {2, 3, (*functions).lookup},
		"matchkeys":      {3, 3, (*functions).matchKeys},
		"max":            extreme(func(a, b Number) Value { return max(a, b) }),
		"merge":          {0, many, (*functions).merge},
		"min":            extreme(func(a, b Number) Value { return min(a, b) }),
		"nonsensitive":   unary(func(_ *functions, v Value) Value { return v }),
		"one":            onFirst(1, list, (*functions).one),
		"reverse":        onFirst(1, list, (*functions).reverse),
		"sensitive":      unary(func(fn *functions, v Value) Value { fn.NoteSecret(); return v }),
		"setproduct":     {2, many, (*functions).product},
		"slice":          onFirst(3, list, (*functions).slice),
		"startswith":     textTest(strings.HasPrefix),
		"strcontains":    textTest(strings.Contains),
		"sum":            onFirst(1, list, (*functions).sum),
		"templatefile":   onFirst(2, opened, (*functions).render),
		"templatestring": {2, 2, (*functions).templateString},
		"tobool":         conversion(boolType),
		"tolist":         conversion(listType),
		"tomap":          conversion(mapType),
		"tonumber":       conversion(numberType),
		"toset":          conversion(setType),
		"tostring":       conversion(textType),
		"transpose":      onFirst(1, object, (*functions).transpose),
		"values":         onFirst(1, object, (*functions).values),
		"zipmap":         onFirst(2, list, (*functions).zipmap),
	}
	for name, digest := range digests {
		builtins[name] = unary(func(fn *functions, v Value) Value { return fn.digestText(digest, v) })
		ofFile := func(_ *functions, f *file, _ []Value) Value { return digest.of(f.content) }
		builtins["file"+name] = onFirst(1, opened, ofFile)
	}
}

func (fn *functions) function(call *hclsyntax.FunctionCallExpr, s *Scope) Value {
	name := call.Name
	switch {
	case name == "try" && !call.ExpandFinal:
		return fn.try(call.Args, s)
	case name == "can" && len(call.Args) == 1:
		return fn.can(call.Args[0], s)
	case name == "convert" && len(call.Args) == 2:
		return fn.converter.convertCall(call.Args[0], call.Args[1], s)
	}
	start := fn.log.Mark()
	args, problem := fn.arguments(call, s)
	if IsUnknown(problem) {
		return fn.spreadUnknown(name, args)
	} else if problem != nil {
		return problem
	}
	ofDialect := s.ownFunction(name)
	result := Anything
	switch {
	case ofDialect != nil:
		if !slices.ContainsFunc(args, IsUnknown) {
			result = ofDialect(args)
		}
	case call.ExpandFinal && len(args) < builtins[name].least:
		return refused
	case s.strict && fn.unconvertible(name, args):
		return failed
	default:
		result = fn.keepSplice(fn.apply(name, args, start), call, args, s)
	}
	if isHash(Op(name)) {
		fn.hashLeaves(start)
	} else if strings.HasSuffix(name, "decode") && !is[Text](result) {
		// Two fields of one data file have nothing in common but its name.
		fn.dropLeaves(start)
	}
	if result == Anything {
		result = fn.unknownResult(operation(Op(name), args...))
	}
	if IsUnknown(result) {
		fn.doubts++
	}
	return result
}

// apply calls a builtin or a library function on arguments that were evaluated since the log had the length start. It
// returns Anything if that gives no value, or if there is no such function.
func (fn *functions) apply(name string, args []Value, start int) Value {
	if own, isBuiltin := builtins[name]; isBuiltin {
		if len(args) < own.least || len(args) > own.most {
			return failed
		}
		return own.call(fn, args)
	} else if _, inLibrary := library[name]; inLibrary {
		return fn.callLibrary(name, args, start)
	}
	return Anything
}

// arguments evaluates those of a call. When the problem is unknown, the last is a list that could not be spread.
func (fn *functions) arguments(call *hclsyntax.FunctionCallExpr, s *Scope) (args []Value, problem Value) {
	args = make([]Value, len(call.Args))
	start := fn.log.Mark()
	var constants []Value
	bounded := Anything
	for at, arg := range call.Args {
		mark := fn.log.Mark()
		args[at] = fn.Eval(arg, s)
		switch {
		case at == 1 && (call.Name == "lookup" || call.Name == "element"):
			fn.dropLeaves(mark)
		case (call.Name == "min" || call.Name == "max") && !Has(fn.log.Since(mark), Read):
			constants = append(constants, args[at])
		case call.Name == "min" || call.Name == "max":
			bounded = args[at]
		}
	}
	for _, bound := range constants {
		fn.watch.Bounded(bounded, fn.log.Since(start), bound)
	}
	if len(args) > 1 && (call.Name == "setsubtract" || call.Name == "setintersection") {
		fn.watch.Intersected(args[0], args[1])
	}
	if last := len(args) - 1; call.ExpandFinal && last >= 0 {
		fn.watch.Used(args[last], AsList)
		spread, ok := args[last].(*List)
		if !ok {
			fn.doubts++
			return args, cannot(args[last])
		}
		args = append(args[:last], fn.ForceAll(spread.Items)...)
	}
	if at := slices.IndexFunc(args, IsFailure); at >= 0 {
		return nil, args[at]
	}
	return args, nil
}

func argument[T Value](args []Value, at int) (arg T, ok bool) {
	if 0 <= at && at < len(args) {
		arg, ok = args[at].(T)
	}
	return arg, ok
}

func textTest(test func(s, part string) bool) builtin {
	return builtin{2, 2, func(fn *functions, args []Value) Value {
		subject, badSubject := fn.needText(args[0])
		wanted, badPart := fn.needText(args[1])
		if problem := cmp.Or(badSubject, badPart); problem != nil {
			return problem
		} else if subject.From != nil {
			fn.watch.Matched(subject, regexp.QuoteMeta(wanted.S))
		}
		return Bool(test(subject.S, wanted.S))
	}}
}

func (fn *functions) fold(args []Value, combine func(a, b Number) Value) Value {
	result := fn.toNumber(args[0])
	for _, arg := range args[1:] {
		sofar, ok := result.(Number)
		if !ok {
			break
		}
		result = fn.toNumber(arg)
		if next, ok := result.(Number); ok {
			result = combine(sofar, next)
		}
	}
	if IsUnknown(result) {
		// A bound on one argument is none on the result.
		return Anything
	}
	return result
}
