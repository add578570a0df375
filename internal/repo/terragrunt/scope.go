package terragrunt

import (
	"cmp"
	"maps"
	"path/filepath"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/lang"
)

// scope is what the expressions of one file can refer to.
type scope struct {
	*reader
	// file is the one that Terragrunt's own functions start from: this one, or the one that includes it.
	file string
	// dir is where Terraform's functions start from. It is always this file's folder.
	dir      string
	includes []include
	// names has local, include, values and dependency, which is unknown unless outputs are given. So is any other.
	names *lang.Scope
}

func (r *reader) newScope(file string) *scope {
	s := &scope{reader: r, file: file, dir: filepath.Dir(file)}
	values := lang.Later(func() lang.Value { return fromCty(s.valuesIn(filepath.Dir(s.file))) })
	s.names = lang.Dialect(s.function).Scope().Bind("include", lang.Later(s.exposed)).Bind("values", values)
	var dependency lang.Value = &lang.Unknown{Term: &lang.Input{Name: "dependency"}}
	if r.linking != nil && r.linking.outputs != nil && file == r.unit {
		dependency = r.linking.outputs
	}
	s.names = s.names.Bind("dependency", lang.Ready(dependency))
	return s
}

// evaluateLocals gives the scope the locals of a file, and returns them. One that fails is unknown.
func (s *scope) evaluateLocals(body *hclsyntax.Body) lang.Value {
	written := hclsyntax.Attributes{}
	for _, block := range blocks(body, "locals") {
		maps.Copy(written, block.Body.Attributes)
	}
	thunks := map[string]*lang.Thunk{}
	for name, local := range written {
		thunks[name] = lang.Later(func() lang.Value {
			if value := s.in.Eval(local.Expr, s.names); !lang.IsFailure(value) {
				return value
			}
			return lang.Anything
		})
	}
	locals := lang.ObjectOf(thunks)
	s.names = s.names.Bind("local", lang.Ready(locals))
	// Terragrunt evaluates them all, and so reads the files of those that nothing uses.
	for _, local := range locals.Items {
		s.ask(func() { s.in.Force(local) })
	}
	return locals
}

// argument returns the value of an argument, or null if it is not set.
func (s *scope) argument(body *hclsyntax.Body, name string) cty.Value {
	if body.Attributes[name] == nil {
		return cty.NullVal(cty.DynamicPseudoType)
	}
	return s.value(body.Attributes[name].Expr)
}

// value evaluates an expression. A part that fails is unknown, and leaves the others known.
func (s *scope) value(expr hclsyntax.Expression) (value cty.Value) {
	s.ask(func() { value = s.in.KnownParts(s.in.Eval(expr, s.names)) })
	return value
}

// ask gives an evaluation its allowance of steps, which it shares with those of the files that it reads.
func (r *reader) ask(evaluate func()) {
	if r.asking {
		evaluate()
		return
	}
	r.in.BeginQuestion()
	r.asking = true
	evaluate()
	r.asking = false
	r.limit = cmp.Or(r.limit, r.in.LimitPassed())
}

// exposed is the value of include. One that has no label is not under a name.
func (s *scope) exposed() lang.Value {
	byLabel := map[string]*lang.Thunk{}
	for _, included := range s.includes {
		if included.label == "" {
			return included.settings.value()
		}
		byLabel[included.label] = lang.Later(included.settings.value)
	}
	return lang.ObjectOf(byLabel)
}

func fromCty(value cty.Value) lang.Value { return lang.FromCty(value, lang.ByLiteral) }
