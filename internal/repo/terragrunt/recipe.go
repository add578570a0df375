package terragrunt

import (
	"cmp"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

// An input that only a run can know has a recipe, by which an edit of it is seen. lang/recipe.go says why.

// unknownInput is an input, or with no name a whole table of them, that is not wholly known in one of the unit's files.
type unknownInput struct {
	name  string
	steps []string
}

// inputs evaluates the inputs argument of a file, which may be missing. It notes how their unknown parts are made.
func (s *scope) inputs(body *hclsyntax.Body) (known cty.Value) {
	for _, block := range blocks(body, "dependency") {
		path, _ := config.TextOf(s.argument(block.Body, "config_path"))
		s.dependencyPaths[strings.Join(block.Labels, "")] = path
	}
	written := body.Attributes["inputs"]
	if written == nil {
		return cty.EmptyObjectVal
	}
	s.ask(func() {
		all := s.in.Eval(written.Expr, s.names)
		known = s.in.KnownParts(all)
		table, isTable := all.(*lang.Object)
		if !isTable || !known.IsKnown() {
			s.unknown = append(s.unknown, unknownInput{"", s.in.Recipe(all)})
			return
		}
		for _, name := range table.Keys {
			if !known.GetAttr(name).IsWhollyKnown() {
				s.unknown = append(s.unknown, unknownInput{name, s.in.Recipe(s.in.ValueOf(table, name))})
			}
		}
	})
	if known.IsNull() {
		return cty.EmptyObjectVal
	}
	return known
}

// recipes returns those of the inputs that have been read. The label of a dependency stands for where that leads.
func (r *reader) recipes() map[string]string {
	all := map[string]string{}
	for _, input := range r.unknown {
		steps := lists.Map(input.steps, func(step string) string { return cmp.Or(r.dependencyPaths[step], step) })
		all[input.name] += strings.Join(steps, "\x00")
	}
	return all
}

// decrypt stands for sops_decrypt_file(), whose result is not known, and is another whenever the file is.
func (s *scope) decrypt(args []lang.Value) lang.Value {
	name := s.saved(s.path(args))
	s.read[name] = true
	// One that is missing is as unknown as one that is there.
	content, _ := s.files.ReadFile(name)
	return &lang.Unknown{Term: &lang.Input{Name: name, Recipe: string(content)}}
}
