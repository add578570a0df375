package model

import (
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

// A text form is how a string is put together, so that two which are made alike in different places compare equal. It
// may hold secrets. Each part that is not known stands between two placeholders, which no configuration writes.
const placeholder = "\x00"

// maxFormParts bounds a text form, which can double with each local that uses the last one twice.
const maxFormParts = 200

// textForm returns that of a whole value, or "" for what is only a part of one, or is read back from elsewhere.
func (v *View) textForm(origin lang.Origin) (form string) {
	if !origin.Inside && !origin.Written {
		v.Ask(v.Tree().Root, &config.Block{}, func() { form = (&formWriter{View: v}).origin(origin) })
	}
	return form
}

type formWriter struct {
	*View
	parts int
}

func (s *formWriter) origin(o lang.Origin) string {
	// A list stands for its elements.
	rest := strings.TrimSuffix(o.Name+"."+strings.Join(o.Fields, "."), lang.AnyField)
	switch o.Kind {
	case lang.FromInstance:
		return placeholder + o.Resource().Address() + "." + rest + placeholder
	case lang.FromUnread:
		return placeholder + o.Call.Address() + "." + rest + placeholder
	case lang.FromInput:
		return placeholder + rest + placeholder
	}
	made, computed := lang.TermOf[*lang.Operation](o.Value)
	if !computed {
		text, _ := lang.TextOf(o.Value)
		return text
	}
	parts := lists.Map(made.Args, s.value)
	if made.Op == lang.OpTemplate {
		return strings.Join(parts, "")
	}
	return placeholder + string(made.Op) + "(" + strings.Join(parts, ",") + ")" + placeholder
}

func (s *formWriter) value(v lang.Value) string {
	var options []string
	if s.parts++; s.parts <= maxFormParts {
		for _, o := range s.Origins(v, lang.Elements) {
			if !o.Inside && !o.Written {
				options = append(options, s.origin(o))
			}
		}
	}
	if len(options) == 1 {
		return options[0]
	}
	return placeholder + strings.Join(options, "|") + placeholder
}

// textForms returns those of an argument of a resource, in both readings.
func (r readings) textForms(of *config.Resource, at catalog.Path) []string {
	var all []string
	for _, v := range [...]*View{r.open, r.given} {
		for _, origin := range v.origins(of, at, lang.Elements) {
			all = append(all, v.textForm(origin))
		}
	}
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(s string) bool { return s == "" })
}
