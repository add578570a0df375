package witness

import (
	"math"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/memo"
)

// Most operations plainly cannot fail, and this file rules those out by their syntax alone. It only saves time: whether
// a site fails is for package lang to say.

func setOf(names string) map[string]bool {
	set := map[string]bool{}
	for name := range strings.FieldsSeq(names) {
		set[name] = true
	}
	return set
}

// A function that is in neither of the first two sets is taken to be one that any value might break.
var (
	takesAnything = setOf(`jsonencode yamlencode merge sensitive nonsensitive issensitive
		convert tostring tolist toset tomap templatefile
		file filebase64 fileexists fileset filemd5 filesha1 filesha256 filesha512 filebase64sha256 filebase64sha512`)
	failsOnlyOnNull = setOf(`length lookup contains concat keys values flatten compact distinct reverse sort
		alltrue anytrue setunion setintersection setsubtract setproduct max min abs ceil floor range
		join split format formatlist replace regexall substr lower upper title chomp indent strrev
		trim trimspace trimprefix trimsuffix startswith endswith strcontains basename dirname abspath urlencode
		base64encode base64gzip md5 sha1 sha256 sha512 base64sha256 base64sha512`)

	givesNull = setOf(`try lookup one element tostring tonumber tobool tolist toset tomap sensitive nonsensitive
		convert jsondecode yamldecode`)
	compares = setOf(`contains startswith endswith strcontains regexall lookup`)
	picking  = map[string]Form{"element": Element, "lookup": Lookup}
)

func (f *siteFinder) mayBeNull(expr hclsyntax.Expression) bool {
	switch expr := config.Unwrap(expr).(type) {
	case *hclsyntax.LiteralValueExpr:
		return expr.Val.IsNull()
	case *hclsyntax.ConditionalExpr:
		return f.mayBeNull(expr.TrueResult) || f.mayBeNull(expr.FalseResult)
	case *hclsyntax.FunctionCallExpr:
		return f.mayGiveNull(expr)
	case *hclsyntax.ScopeTraversalExpr:
		return f.mayNameNull(expr.Traversal)
	case *hclsyntax.IndexExpr, *hclsyntax.RelativeTraversalExpr:
		return !f.namesInstances(expr, nil)
	}
	return false
}

func (f *siteFinder) mayGiveNull(call *hclsyntax.FunctionCallExpr) bool {
	name := call.Name
	if name == "try" || strings.HasPrefix(name, "to") {
		return givesNull[name] && slices.ContainsFunc(call.Args, f.mayBeNull)
	}
	return givesNull[name]
}

func (f *siteFinder) mayNameNull(traversal hcl.Traversal) bool {
	switch ref := config.ParseRef(traversal); ref.Kind {
	case config.RefLocal:
		local := f.module.Locals[ref.Name]
		if local == nil || len(ref.Rest) > 0 {
			return local != nil
		}
		return memo.Get(&f.nullable, ref.Name, func() bool {
			// This is the answer for locals that refer to each other in a circle.
			f.nullable[ref.Name] = false
			return f.mayBeNull(local.Expr)
		})
	case config.RefVariable:
		return lang.IsNullable(f.module.Variables[ref.Name]) || len(ref.Rest) > 0
	case config.RefResource:
		if resource := f.module.Resource(ref.Resource); resource != nil && len(ref.Rest) == 0 {
			return resource.Block.Repetition() != nil && resource.Block.Repetition().Name == "enabled"
		}
		return !f.isProvided(ref)
	case config.RefEach:
		return ref.Name == "value"
	case config.RefCount, config.RefPath, config.RefTerraform:
		return false
	default:
		return true
	}
}

// isProvided reports whether a reference is to a resource whose attributes only its provider knows.
func (f *siteFinder) isProvided(ref config.Ref) bool {
	isDeclared := ref.Kind == config.RefResource && f.module.Resource(ref.Resource) != nil
	return isDeclared && ref.Resource.Type != "terraform_data"
}

// namesInstances reports whether an expression picks from such a resource.
func (f *siteFinder) namesInstances(expr hclsyntax.Expression, guard *guard) bool {
	traversal := config.Traversal(expr)
	return len(traversal) > 0 && guard.binder(traversal.RootName()) == nil && f.isProvided(config.ParseRef(traversal))
}

// firstDoubtfulStep returns the position in a reference from which an attribute may be missing, or read from null. With
// steady, that step reads from an iterator, whose elements all tend to have the same attributes whatever the inputs.
func (f *siteFinder) firstDoubtfulStep(traversal hcl.Traversal, guard *guard) (at int, steady bool) {
	const none = math.MaxInt
	if loop := guard.binder(traversal.RootName()); loop != nil && loop.label == forLabel {
		return 1, true
	} else if loop != nil {
		return 2, true
	}
	ref := config.ParseRef(traversal)
	at = len(traversal) - len(ref.Rest)
	repetition := repetitionOf(f.module, ref)
	// The attribute right after the name of such a block is a key, or is read from what may be null.
	mayBeAbsent := repetition != nil && repetition.Name != "count"
	isAddress := f.addresses && ref.Kind == config.RefResource
	switch {
	case ref.Kind == config.RefVariable, ref.Kind == config.RefLocal, mayBeAbsent && !isAddress:
		return at, false
	case ref.Kind == config.RefCall:
		// terraform validate knows a module's outputs.
		return at + 1, false
	}
	return none, false
}

// isAssertion spots ok ? 0 : tobool("what is wrong"), which is written to fail.
func isAssertion(call *hclsyntax.FunctionCallExpr, guard *guard) bool {
	message, written := call.Args[0].(*hclsyntax.TemplateExpr)
	converts := call.Name == "tobool" || call.Name == "tonumber" || call.Name == "parseint"
	isSentence := written && strings.Contains(config.Format(message), " ")
	return converts && guard != nil && isSentence
}
