package lang

import (
	"maps"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
)

// A converter gives values the types that variables declare. That can change what an expression does: a tuple that is
// passed to a set(string) loses its positions, and an object gains a null for each optional() that it leaves out.
//
// go-cty converts a value all at once, and so needs all of it. This converts the outermost level, and each element when
// it is read.
type converter struct {
	*Interpreter
	constraints map[*config.Block]Constraint
	converted   map[*config.Block]conversion
}

// convert gives a value the type of a variable. Elements are converted when they are read.
func (in *Interpreter) convert(v Value, to Constraint) Value {
	switch {
	case to.Type == cty.DynamicPseudoType || IsFailure(v):
		return v
	case IsNull(v):
		null, _ := v.(Null)
		null.Type = to.Type
		return null
	case to.Type == cty.String:
		return in.toText(v)
	case to.Type == cty.Number:
		return in.toNumber(v)
	case to.Type == cty.Bool:
		return in.toBool(v)
	}
	keyed := to.IsMapType() || to.IsObjectType()
	if keyed {
		in.watch.Used(v, AsMap)
	} else {
		in.watch.Used(v, AsList)
	}
	switch v := v.(type) {
	case *Unknown:
		return in.converter.convertUnknown(v, to)
	case *Object:
		if keyed {
			return in.converter.convertObject(v, to)
		}
	case *Record:
		if to.IsMapType() {
			return v
		} else if keyed {
			// Only those attributes of a resource are kept that the type names.
			return in.converter.withAttributes(to, func(name string) Value { return in.attribute(v, name) })
		}
	case *List:
		if !keyed {
			return in.converter.convertList(v, to)
		}
	}
	return cannot(v)
}

// conversion is the latest object that a variable was given, and what its type made of it.
type conversion struct {
	from *Object
	to   Value
}

// convertOnce saves converting again a table that is written out, and so is the same object in every instance.
func (c *converter) convertOnce(v Value, variable *config.Block) Value {
	table, _ := v.(*Object)
	if last := c.converted[variable]; table != nil && last.from == table {
		return last.to
	}
	mark := c.log.Mark()
	converted := c.convert(v, c.ConstraintOf(variable))
	if table != nil && c.log.Mark() == mark && !c.Spent() {
		c.converted[variable] = conversion{table, converted}
	}
	return converted
}

// convertCall is convert(value, type), whose second argument is written as the type of a variable is.
func (c *converter) convertCall(value, ty hclsyntax.Expression, s *Scope) Value {
	to, valid := constraintFrom(&config.Attribute{Expr: ty})
	if !valid {
		return Anything
	}
	converted := c.convert(c.Eval(value, s), to)
	if s.strict {
		// try() and can() must know whether an element fails to convert.
		if _, problem := c.ToCty(converted); IsFailure(problem) {
			return failed
		} else if problem != nil {
			c.doubts++
		}
	}
	return converted
}

func (c *converter) convertList(l *List, to Constraint) Value {
	converted := &List{Items: c.convertItems(l.Items, to), Provenance: l.typedAs(to.Type)}
	if to.IsSetType() {
		return c.ToSet(converted)
	}
	return converted
}

func (c *converter) convertUnknown(u *Unknown, to Constraint) Value {
	element := func(v Value) Value { return c.convert(v, to.Part("")) }
	var converted *Unknown
	switch term := u.Term.(type) {
	case *Choice:
		converted = c.eachOption(u, func(option Value) Value { return c.convert(option, to) })
	case *Several:
		if !to.IsCollectionType() {
			return u
		} else if to.IsSetType() && !u.Type.IsSetType() {
			elements := c.convertUnknown(u, Constraint{cty.List(to.ElementType()), to.Defaults, to.Path})
			converted = c.gathered(to.Type, operation("toset", u), elements)
			break
		}
		converted = c.eachElement(u, to.Type, term.By, element)
	default:
		return u.as(to.Type)
	}
	converted.Type = to.Type
	converted.Most = u.Most
	return converted
}

func (c *converter) convertItems(items []*Thunk, to Constraint) []*Thunk {
	converted := c.eachItem(items, func(at int, v Value) Value { return c.convert(v, to.Part(strconv.Itoa(at))) })
	if len(items) < 2 || !to.IsCollectionType() || !to.HasDynamicTypes() {
		return converted
	}
	// Elements of any type must still have the same one.
	with := c.unifier.peersAmong(func() []Value { return c.ForceAll(converted) })
	return c.eachItem(converted, func(_ int, v Value) Value { return c.unifier.unify(v, with) })
}

func (c *converter) convertObject(o *Object, to Constraint) Value {
	if to.IsMapType() {
		return &Object{Keys: o.Keys, Items: c.convertItems(o.Items, to), Provenance: o.typedAs(to.Type)}
	}
	return c.withAttributes(to, func(name string) Value {
		if item, written := o.Find(name); written {
			return c.Force(item)
		}
		c.watch.AskedFor(o, name)
		return nil
	})
}

// withAttributes builds an object of a type. written returns nil for an attribute that is left out.
func (c *converter) withAttributes(to Constraint, written func(name string) Value) Value {
	names := slices.Sorted(maps.Keys(to.AttributeTypes()))
	items := make([]*Thunk, len(names))
	c.Spend(len(names))
	for at, name := range names {
		items[at] = Later(func() Value {
			v := written(name)
			if (v == nil || IsNull(v)) && to.AttributeOptional(name) {
				if v = FromCty(to.WhenOmitted(name), ByLiteral); IsNull(v) {
					v = Null{Omitted: to.Part(name).Path}
				}
			} else if v == nil {
				return failed
			}
			return c.convert(v, to.Part(name))
		})
	}
	return &Object{Keys: names, Items: items, Provenance: Provenance{Typing: structural}}
}

// toBool converts a value as a condition does.
func (in *Interpreter) toBool(v Value) Value {
	switch v := v.(type) {
	case Bool:
		return v
	case Text:
		in.watch.Used(v, AsBool)
		switch v.S {
		case "true", "1":
			return Bool(true)
		case "false", "0":
			return Bool(false)
		}
	case *Unknown:
		in.watch.Used(v, AsBool)
		in.doubts++
		return v.as(cty.Bool)
	}
	return cannot(v)
}

// toNumber converts a value as arithmetic does.
func (in *Interpreter) toNumber(v Value) Value {
	switch v := v.(type) {
	case Number:
		return v
	case Text:
		in.watch.Used(v, AsNumber)
		if parsed, err := cty.ParseNumberVal(v.S); err == nil {
			return FromCty(parsed, ByLiteral)
		}
	case *Unknown:
		in.watch.Used(v, AsNumber)
		in.doubts++
		return v.as(cty.Number)
	}
	return cannot(v)
}

// needText converts a value to a known string, or else returns the result of an operation that needs one.
func (in *Interpreter) needText(v Value) (Text, Value) {
	v = in.toText(v)
	if text, known := v.(Text); known {
		return text, nil
	}
	return Text{}, cannot(v)
}

// toText converts a value as a template does.
func (in *Interpreter) toText(v Value) Value {
	if is[Text](v) {
		return v
	}
	switch v := v.(type) {
	case Bool, Number:
		if text, exact := TextOf(v); exact {
			return Text{S: text}
		}
		return Anything
	case *Unknown:
		if !v.Filled {
			in.watch.Used(v, AsText)
			in.doubts++
		}
		return v.as(cty.String)
	}
	return cannot(v)
}
