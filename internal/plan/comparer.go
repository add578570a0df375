package plan

import (
	"sync"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/model"
)

// Revision is one side of a change, with the inputs as given.
type Revision struct {
	*model.Model
	View *model.View
	Lang *lang.Interpreter
}

func newRevision(m *model.Model) Revision {
	view := m.AsGiven()
	return Revision{m, view, view.Interpreter}
}

// Comparer holds values of the base against those of the new revision. It knows what happens to each object, so that
// the ID of one that stays is the same on both sides, and that of one which is replaced is not.
type Comparer struct {
	Base, Now Revision
	// Of finds the object of an instance of either revision.
	Of map[*lang.Instance]*Object

	comparison *lang.Comparison
	planner    *model.Planner
	// These keep what has been compared.
	effects   map[argumentsOf]effect
	lookups   map[[2]*lang.Instance]lang.Verdict
	longLists map[listPair]effect
	// blamed finds the text to blame for a new value, and causes any that may give one.
	blamed rewrites
	causes func() *rewrites
	// imports and managed are the base's import blocks, and the types of its resources.
	imports func() map[string][]config.Import
	managed func() map[string]bool
	cut     bool
}

func newComparer(base, now *model.Model) *Comparer {
	c := &Comparer{
		Base: newRevision(base), Now: newRevision(now), Of: map[*lang.Instance]*Object{},
		effects: map[argumentsOf]effect{}, longLists: map[listPair]effect{},
		causes:  sync.OnceValue(func() *rewrites { return anyCauseBetween(base, now) }),
		imports: sync.OnceValue(base.Tree.Imports),
		managed: sync.OnceValue(func() map[string]bool { return managedTypes(base.Tree) }),
	}
	c.planner = now.Planner(c.Now.View, c.renews, c.changes)
	c.comparison = &lang.Comparison{Before: c.Base.Lang, After: c.Now.Lang, Attributes: c.relate}
	return c
}

// Ask evaluates something in both revisions, and reports whether the result may be believed. A question that another
// one raises shares its allowance.
func (c *Comparer) Ask(question func()) bool {
	defer c.Base.View.StartQuestion()()
	defer c.Now.View.StartQuestion()()
	if !c.spent() {
		question()
	}
	// A file that is too long is known only by its name, and so seems the same on both sides.
	isTooLong := c.Base.Lang.Passed() == lang.LimitText || c.Now.Lang.Passed() == lang.LimitText
	c.cut = c.cut || c.spent() || isTooLong
	return !c.spent()
}

// Holds is Ask for a test. One that may not be believed does not hold.
func (c *Comparer) Holds(test func() bool) (held bool) {
	return c.Ask(func() { held = test() }) && held
}

func (c *Comparer) spent() bool { return c.Base.Lang.Spent() || c.Now.Lang.Spent() }

// Cut reports whether a limit has kept a question so far from being answered.
func (c *Comparer) Cut() bool { return c.cut || !c.Base.View.SawAll() || !c.Now.View.SawAll() }

// SideOf returns the revision that an object's Instance is from.
func (c *Comparer) SideOf(o *Object) Revision {
	if o.After == nil {
		return c.Base
	}
	return c.Now
}
