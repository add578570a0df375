package lang

import (
	"cmp"
	"math"
	"net"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/go-cty-funcs/cidr"
	"github.com/hashicorp/go-cty-funcs/encoding"
	"github.com/hashicorp/go-cty-funcs/filesystem"
	"github.com/hashicorp/go-cty-funcs/uuid"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	yaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// These name functions that the language offers only as a part of another. No call can spell them.
const (
	countCharacters = "length of a string"
	replaceMatches  = "replace with a pattern"
)

// library has the functions that a library implements as Terraform does.
var library = map[string]function.Function{
	"abs": stdlib.AbsoluteFunc, "ceil": stdlib.CeilFunc, "floor": stdlib.FloorFunc, "parseint": stdlib.ParseIntFunc,
	"log": stdlib.LogFunc, "pow": stdlib.PowFunc, "signum": stdlib.SignumFunc, "range": stdlib.RangeFunc,

	"chomp": stdlib.ChompFunc, "format": stdlib.FormatFunc, "formatlist": stdlib.FormatListFunc,
	"join": stdlib.JoinFunc, "lower": stdlib.LowerFunc, "regex": stdlib.RegexFunc, "regexall": stdlib.RegexAllFunc,
	"replace": stdlib.ReplaceFunc, "split": stdlib.SplitFunc, "substr": stdlib.SubstrFunc, "title": stdlib.TitleFunc,
	"trim": stdlib.TrimFunc, "trimprefix": stdlib.TrimPrefixFunc, "trimspace": stdlib.TrimSpaceFunc,
	"trimsuffix": stdlib.TrimSuffixFunc, "upper": stdlib.UpperFunc, countCharacters: stdlib.StrlenFunc,
	replaceMatches: stdlib.RegexReplaceFunc, "indent": stdlib.IndentFunc, "strrev": stdlib.ReverseFunc,
	"formatdate": stdlib.FormatDateFunc, "timeadd": stdlib.TimeAddFunc, "basename": filesystem.BasenameFunc,
	"dirname": filesystem.DirnameFunc, "uuidv5": uuid.V5Func,

	"chunklist": stdlib.ChunklistFunc, "sort": stdlib.SortFunc, "setintersection": stdlib.SetIntersectionFunc,
	"setsubtract": stdlib.SetSubtractFunc, "setunion": stdlib.SetUnionFunc,

	"csvdecode": stdlib.CSVDecodeFunc, "jsondecode": stdlib.JSONDecodeFunc, "jsonencode": stdlib.JSONEncodeFunc,
	"yamldecode": yaml.YAMLDecodeFunc, "yamlencode": yaml.YAMLEncodeFunc, "base64decode": encoding.Base64DecodeFunc,
	"base64encode": encoding.Base64EncodeFunc, "urlencode": encoding.URLEncodeFunc,

	"cidrhost": cidr.HostFunc, "cidrnetmask": cidr.NetmaskFunc, "cidrsubnet": subnetFunc,
	"cidrsubnets": cidr.SubnetsFunc,
}

// libraryCost is the steps charged for a call, apart from its arguments.
const libraryCost = 40

// leadingZero finds an address that the engines accept and Go does not.
var leadingZero = regexp.MustCompile(`(^|\.)0[0-9]`)

// callLibrary calls a function whose arguments were evaluated since the log had the length start.
func (fn *functions) callLibrary(name string, args []Value, start int) Value {
	first, _ := argument[Text](args, 0)
	second, _ := argument[Text](args, 1)
	if pattern, is := betweenSlashes(second.S); is && name == "replace" {
		name = replaceMatches
		args = slices.Replace(slices.Clone(args), 1, 2, Value(Text{S: pattern}))
	}
	switch {
	case strings.HasPrefix(name, "regex") && second.From != nil:
		fn.watch.Matched(second, first.S)
	case strings.HasPrefix(name, "cidr") && leadingZero.MatchString(first.S):
		return Anything
	case name == "cidrnetmask" && strings.Contains(first.S, ":"):
		// An IPv6 prefix has no netmask, though the library makes one.
		return refused
	case name == "cidrsubnets" && fn.asksForWideSubnets(args):
		return cmp.Or(fn.refusal(wideSubnets, Refused), Anything)
	}
	sizer := librarySizer(name, args, Has(fn.log.Since(start), Read))
	call, plain := plainCallOf(name, args, sizer)
	if result := fn.called[call]; plain && result != nil {
		fn.Spend((len(first.S) + len(second.S)) / bytesPerStep)
		return result
	}
	var result Value
	if limit := fn.limitIn(func() { result = fn.runLibrary(name, args, sizer) }); plain && limit == "" && !fn.Spent() {
		fn.called[call] = result
	}
	return result
}

// plainCall is a call whose arguments are a few strings and numbers. Its result is kept, since parsing a data file or
// compiling a pattern again in each instance and each trial would cost more than all else.
type plainCall struct {
	name  string
	args  [3]Value
	sizer Sizer
}

func plainCallOf(name string, args []Value, sizer Sizer) (plainCall, bool) {
	call := plainCall{name: name, sizer: sizer}
	if len(args) > len(call.args) {
		return plainCall{}, false
	}
	for at, arg := range args {
		switch arg := arg.(type) {
		case Number:
			if arg == 0 && math.Signbit(float64(arg)) {
				// As a key it would equal 0, and it is spelt otherwise.
				return plainCall{}, false
			}
			call.args[at] = arg
		case Text:
			call.args[at] = Text{S: arg.S}
		default:
			return plainCall{}, false
		}
	}
	return call, true
}

func (fn *functions) runLibrary(name string, args []Value, sizer Sizer) Value {
	if limit := fn.outgrows(name, args); limit != "" {
		return fn.past(limit)
	} else if fn.Spent() {
		return Anything
	}
	converted, problem := fn.libraryArguments(library[name], args)
	if fn.Spend(libraryCost) {
		return Anything
	} else if problem != nil {
		return problem
	}
	result, err := fn.invoke(name, converted)
	switch {
	case err != nil && isMalformed(name, converted):
		return Failure{Cause: Malformed}
	case err != nil:
		return refused
	case !result.IsKnown() || result.IsNull():
	case result.Type() == cty.String && len(result.AsString()) > MaxText:
		return fn.past(LimitText)
	case result.CanIterateElements():
		fn.Spend(result.LengthInt() * ctyCost)
	}
	return FromCty(result, sizer)
}

// invoke calls a function of the library. What a data file decodes to is shared with the tree's other interpreters.
func (fn *functions) invoke(name string, args []cty.Value) (cty.Value, error) {
	call := func() (cty.Value, error) { return library[name].Call(args) }
	decodes := name == "jsondecode" || name == "yamldecode"
	takesText := len(args) == 1 && args[0].Type() == cty.String && args[0].IsKnown() && !args[0].IsNull()
	if decodes && takesText {
		return fn.tree.Decode(name, args[0].AsString(), call)
	}
	return call()
}

// isMalformed reports whether a call that has failed did so on the syntax of its first argument.
func isMalformed(name string, args []cty.Value) bool {
	if len(args) == 0 || args[0].IsNull() || args[0].Type() != cty.String {
		return false
	}
	var err error
	if name == "regex" {
		_, err = regexp.Compile(args[0].AsString())
	} else if strings.HasPrefix(name, "cidr") {
		_, _, err = net.ParseCIDR(args[0].AsString())
	}
	return err != nil
}

func betweenSlashes(s string) (string, bool) {
	inner, opens := strings.CutPrefix(s, "/")
	inner, closes := strings.CutSuffix(inner, "/")
	return inner, opens && closes
}

func (fn *functions) libraryArguments(f function.Function, args []Value) ([]cty.Value, Value) {
	converted := make([]cty.Value, len(args))
	params := f.Params()
	before := 0
	for at, arg := range args {
		param := f.VarParam()
		if at < len(params) {
			param = &params[at]
		} else if param == nil {
			return nil, failed
		}
		if param.Type.IsCollectionType() {
			fn.watch.Used(arg, AsList)
		} else if param.Type == cty.Number {
			fn.watch.Used(arg, AsNumber)
		}
		steps := fn.steps
		whole, problem := fn.ToCty(arg)
		if problem != nil {
			return nil, problem
		}
		// join, replace and formatlist can return as much as the product of their arguments.
		size := (fn.steps - steps) / ctyCost
		if text, is := arg.(Text); is {
			size = len(text.S)
		}
		if size*before > MaxText*bytesPerStep {
			return nil, fn.past(LimitText)
		}
		before = max(before, size)
		if converted[at], problem = fn.toParameter(whole, param.Type); problem != nil {
			return nil, problem
		}
	}
	return converted, nil
}

func (fn *functions) toParameter(v cty.Value, ty cty.Type) (cty.Value, Value) {
	if ty.IsCollectionType() && v.Type().IsTupleType() && v.LengthInt() > 0 {
		// go-cty compares each element of a tuple with each other one to convert it, but not those of a list.
		if elements := v.AsValueSlice(); cty.CanListVal(elements) {
			v = cty.ListVal(elements)
		} else if fn.Spend(len(elements) * len(elements) / bytesPerStep) {
			return v, Anything
		}
	}
	converted, err := convert.Convert(v, ty)
	if err != nil {
		return v, failed
	}
	return converted, nil
}

// librarySizer takes what is cut out of a string to be as the caller gives it, unless it is a data file's.
func librarySizer(name string, args []Value, readInput bool) Sizer {
	sizer := ByLiteral
	if readInput || name == "split" || strings.HasPrefix(name, "regex") {
		sizer = ByInput
	}
	for _, arg := range args {
		sizer = max(sizer, ProvenanceOf(arg).Sizer)
	}
	return sizer
}

// keepSplice follows an input through the functions that names are commonly put through before a comparison.
func (fn *functions) keepSplice(v Value, call *hclsyntax.FunctionCallExpr, args []Value, s *Scope) Value {
	result, isText := v.(Text)
	subject, _ := argument[Text](args, 0)
	if !isText || subject.From == nil {
		return v
	}
	second, _ := argument[Text](args, 1)
	switch call.Name {
	case "lower", "upper", "title", "trim", "trimspace", "chomp", "replace":
		result.From = subject.From
	case "trimprefix":
		result.From = subject.From.cut(second.S, "")
	case "trimsuffix":
		result.From = subject.From.cut("", second.S)
	case "substr":
		length, _ := call.Args[min(1, len(call.Args)-1)].(*hclsyntax.FunctionCallExpr)
		if offset, _ := argument[Number](args, 1); offset == 0 {
			result.From = subject.From
		} else if length != nil && length.Name == "length" && len(length.Args) == 1 {
			// substr(terraform.workspace, length(local.application), ...) expects that name at the start.
			if prefix, known := fn.Eval(length.Args[0], s).(Text); known {
				result.From = subject.From.cut(prefix.S, "")
			}
		}
	}
	return result
}
