package catalog

import (
	"fmt"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/gocty"
)

// declaration is one object in which a user describes a resource type. It is the fields of an entry.
type declaration struct {
	// kind is the option that it stands under, and typ its key there.
	kind, typ string
	at        hcl.Range
	arguments hcl.Attributes
	diags     hcl.Diagnostics
	// stated is shared by the declarations of one option. It has where each subject was first declared.
	stated map[string]hcl.Range
}

func (d *declaration) key() string { return d.typ }

func (d *declaration) header() string { return d.kind + "." + d.typ }

func (d *declaration) fail(at hcl.Range, summary, format string, args ...any) {
	d.diags = append(d.diags, Mistake(at, summary, format, args...))
}

func (d *declaration) invalid(argument, problem string) {
	d.fail(d.arguments[argument].Expr.Range(), "Invalid value", "In %s, %s %s.", d.header(), argument, problem)
}

// checkNames also drops the arguments that are not known, so that what only a row may state is never read.
func (d *declaration) checkNames(known []string) {
	if !isName(d.typ) {
		d.fail(d.at, "Invalid resource type",
			"Each key of %s must be a resource type, such as acme_certificate, not %q.", d.kind, d.typ)
	}
	for _, name := range slices.Sorted(maps.Keys(d.arguments)) {
		if !slices.Contains(known, name) {
			d.fail(d.arguments[name].NameRange, "Unsupported argument",
				"%s takes %s, not %q.", d.header(), alternatives(known), name)
			delete(d.arguments, name)
		}
	}
}

// once reports a subject that another declaration has stated.
func (d *declaration) once(subject string) {
	if at, isStated := d.stated[subject]; isStated {
		d.fail(d.at, "Duplicate declaration", "%s is already declared at %s:%d.", subject, at.Filename, at.Start.Line)
	} else {
		d.stated[subject] = d.at
	}
}

func (d *declaration) has(argument string) bool { return d.arguments[argument] != nil }

func (d *declaration) require(arguments ...string) {
	for _, argument := range arguments {
		if !d.has(argument) {
			d.fail(d.at, "Missing required argument", "%s needs the argument %q.", d.header(), argument)
		}
	}
}

// decode stores an argument in target, a pointer to the Go form of typ, and reports whether it did. hcl's own
// complaint about an unquoted word is "Variables not allowed", which does not say what to write, so it is dropped.
func (d *declaration) decode(argument string, typ cty.Type, target any) bool {
	if !d.has(argument) {
		return false
	}
	value, diags := d.arguments[argument].Expr.Value(nil)
	value, err := convert.Convert(value, typ)
	return !diags.HasErrors() && err == nil && !value.IsNull() && gocty.FromCtyValue(value, target) == nil
}

func (d *declaration) scalar(argument, want string) (text string, ok bool) {
	if ok = d.decode(argument, cty.String, &text); !ok && d.has(argument) {
		d.invalid(argument, "must be "+want)
	}
	return text, ok
}

func (d *declaration) list(argument string) (items []string) {
	switch ok := d.decode(argument, cty.List(cty.String), &items); {
	case ok && len(items) > 0:
		return items
	case ok:
		d.invalid(argument, "must not be empty")
	case d.has(argument):
		d.invalid(argument, "must be a list of quoted strings")
	}
	return nil
}

func (d *declaration) settings(argument string) (values map[string]string) {
	if !d.decode(argument, cty.Map(cty.String), &values) {
		return nil
	}
	return values
}

// readDeclarations reads an option of the plugin block: a table from resource type to an object, or to a list of them.
// example is an argument for a message to show.
func readDeclarations(option *hcl.Attribute, example string) ([]*declaration, hcl.Diagnostics) {
	types, diags := readObject(option.Expr, option.Name+" = { TYPE = { ... } }")
	var entries []*declaration
	stated := map[string]hcl.Range{}
	for _, typ := range types {
		bodies, notAList := hcl.ExprList(typ.Expr)
		if notAList.HasErrors() {
			bodies = []hcl.Expression{typ.Expr}
		}
		for _, body := range bodies {
			form := fmt.Sprintf("%s = { %s = ..., ... }", typ.Name, example)
			fields, problems := readObject(body, form)
			if diags = append(diags, problems...); problems.HasErrors() {
				continue
			}
			read := &declaration{kind: option.Name, typ: typ.Name, at: body.StartRange(), stated: stated}
			read.arguments = hcl.Attributes{}
			for _, field := range fields {
				read.arguments[field.Name] = field
			}
			entries = append(entries, read)
		}
	}
	return entries, diags
}

// readObject keeps the place of each field, which evaluating the object would lose.
func readObject(object hcl.Expression, form string) ([]*hcl.Attribute, hcl.Diagnostics) {
	pairs, diags := hcl.ExprMap(object)
	if diags.HasErrors() {
		return nil, hcl.Diagnostics{Mistake(object.Range(), "Object expected", "Write this as %s.", form)}
	}
	fields := make([]*hcl.Attribute, len(pairs))
	for at, pair := range pairs {
		fields[at] = &hcl.Attribute{Expr: pair.Value, NameRange: pair.Key.Range()}
		diags = append(diags, gohcl.DecodeExpression(pair.Key, nil, &fields[at].Name)...)
	}
	return fields, diags
}

// Mistake returns an error at a place in the plugin block.
func Mistake(at hcl.Range, summary, detail string, args ...any) *hcl.Diagnostic {
	detail = fmt.Sprintf(detail, args...)
	return &hcl.Diagnostic{Severity: hcl.DiagError, Summary: summary, Detail: detail, Subject: &at}
}
