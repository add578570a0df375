package plan

// What the source shows of an action is often only a range. An edited tag is at least an update and at most one, and an
// argument that replaces, with a value that is not known, is anything from no change to a replacement. So each argument
// has an effect with two bounds, and the effects are joined. The action is known where the bounds meet.
//
// One object's effect can rest on another's, whose ID it takes or which triggers it. Each is therefore worked out when
// it is first asked for, and kept.

import (
	"cmp"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/lang"
)

// effect is what is known of an action: that it does at least this, and at most that.
type effect struct {
	least, most Action
	// cause is the argument that surely replaces it, or else the one that may do most.
	cause Cause
}

var (
	nothing  = effect{least: NoOp, most: NoOp}
	anything = effect{least: NoOp, most: Replace}
)

// and returns the effect of two edits together.
func (e effect) and(other effect) effect {
	outweighs := cmp.Or(cmp.Compare(other.most, e.most), cmp.Compare(other.least, e.least))
	if outweighs > 0 || outweighs == 0 && e.cause.Sometimes {
		e.cause = other.cause
	}
	e.least = max(e.least, other.least)
	e.most = max(e.most, other.most)
	return e
}

// replaced reports whether the object is surely replaced. That takes only the arguments that can replace it, so a
// change that destroys nothing is judged without a look at the others.
func (c *Comparer) replaced(o *Object) bool {
	return o.Paired() && c.replacing(o).least == Replace
}

func (c *Comparer) effect(o *Object) effect {
	if !o.Paired() {
		return anything
	}
	return c.replacing(o).and(c.weigh(argumentsOf{o, false}))
}

// argumentsOf names the arguments of an object that can replace it, or else all the others.
type argumentsOf struct {
	*Object
	replacing bool
}

func (c *Comparer) replacing(o *Object) effect { return c.weigh(argumentsOf{o, true}) }

// weigh compares one of the two kinds of argument, once.
func (c *Comparer) weigh(kind argumentsOf) effect {
	if result, compared := c.effects[kind]; compared {
		return result
	}
	// This stands if the configuration has a cycle that leads back here, or if the allowance runs out.
	c.effects[kind] = anything
	result := anything
	if c.Ask(func() {
		if c.Coexist(kind.Before, kind.After) {
			result = c.differ(kind.Before, kind.After).arguments(kind.replacing)
			if kind.replacing {
				result = result.and(c.triggers(kind.Object))
			}
		}
	}) {
		c.effects[kind] = result
	}
	return c.effects[kind]
}

// doubt returns an edited argument that may replace an object, or nil. An argument that the catalogue has never heard
// of does not count, or no edit of a type without a shape could pass.
func (c *Comparer) doubt(o *Object) (argument catalog.Path) {
	edited := c.Rewritten(levelOf(o.Before.Resource), levelOf(o.After.Resource))
	c.Ask(func() {
		d := c.differ(o.Before, o.After)
		result := d.fields(func(name string) bool { return edited[name] && d.shape.At(name) != nil })
		if edited["lifecycle"] {
			result = result.and(c.triggers(o))
		}
		if result.most == Replace && c.Coexist(o.Before, o.After) {
			argument = result.cause.Argument
		}
	})
	return argument
}

// triggers returns what replace_triggered_by does.
func (c *Comparer) triggers(o *Object) effect {
	result := nothing
	for _, entry := range o.After.Resource.Lifecycle(triggerArgument).Elements() {
		result = result.and(c.trigger(entry, o.After.Scope))
	}
	return result
}

// trigger fires when what it names is updated or replaced. What is new, or gone, does not fire it.
func (c *Comparer) trigger(entry hclsyntax.Expression, scope *lang.Scope) effect {
	in := c.Now.Lang
	named := in.Eval(entry, scope)
	if either, is := lang.TermOf[*lang.Choice](named); is && len(in.Options(either)) == 1 {
		named = in.Options(either)[0].Value
	}
	if attribute, is := lang.TermOf[*lang.Attribute](named); is {
		return c.fires(c.Of[attribute.Of], attribute)
	} else if record, is := named.(*lang.Record); is {
		return c.fires(c.Of[record.Instance], nil)
	}
	result := nothing
	for _, member := range in.Entries(named) {
		record, is := in.Force(member.Item).(*lang.Record)
		if !is {
			return anything
		}
		result = result.and(c.fires(c.Of[record.Instance], nil))
	}
	return result
}

func (c *Comparer) fires(source *Object, attribute *lang.Attribute) effect {
	if source == nil {
		return anything
	} else if source.Action == Create {
		return nothing
	}
	fired := effect{Replace, Replace, Cause{Argument: catalog.Path{triggerArgument}, Through: source}}
	if attribute != nil && source.Paired() {
		old := &lang.Attribute{Of: source.Before, Name: attribute.Name}
		switch c.Compare(&lang.Unknown{Term: old}, &lang.Unknown{Term: attribute}) {
		case lang.Same:
			return nothing
		case lang.Different:
			return fired
		default:
			return anything
		}
	}
	switch e := c.effect(source); {
	case e.least > NoOp:
		return fired
	case e.most == NoOp:
		return nothing
	}
	return anything
}
