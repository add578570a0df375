package diagram

import (
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/change"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/inspect"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/plan"
	"tflint-ruleset-lifecycle/project"
)

// DrawChanges draws only what some applies change, and how one change brings about another.
func (d *Diagram) DrawChanges(applies []inspect.Apply) {
	for _, apply := range applies {
		plans := apply.Plans()
		if plans == nil {
			continue
		}
		p := plans[0]
		for _, o := range p.Objects {
			if marks[o.Action] == "" {
				continue
			}
			n := d.objectNode(p, o)
			n.mark(marks[o.Action])
			if source := o.Cause.Through; source != nil {
				hold := model.Hold{Argument: o.Cause.Argument, InPlace: o.Action != plan.Replace}
				d.edge(n, d.objectNode(p, source), hold, "")
			}
		}
		d.drawDestroys(apply)
	}
}

var marks = map[plan.Action]string{
	plan.Create: "CREATED", plan.Update: "UPDATED", plan.Replace: "REPLACED", plan.Delete: "DELETED",
	plan.Forget: "FORGOTTEN", plan.Unknown: "MAY CHANGE",
}

// objectNode returns the node of the block that an object has in the newer revision that has one.
func (d *Diagram) objectNode(p *plan.Plan, o *plan.Object) *node {
	if o.Declared != nil {
		return d.node(p.Now.Model, o.Declared)
	}
	return d.node(p.Base.Model, o.Before.Resource)
}

// inBase is the remark on a hold that only the base has.
const inBase = "before the change"

// drawDestroys draws all that an apply replaces or deletes, what held it in the base, and where the change wedges.
func (d *Diagram) drawDestroys(apply inspect.Apply) {
	if apply.Base.Tree == nil {
		return
	}
	c := change.Compare(apply.Models())
	p := c.Plans[0]
	// successors has the block that each block of the base has become.
	successors := map[*config.Resource]*config.Resource{}
	for _, o := range p.Objects {
		if o.Before != nil && o.Declared != nil {
			successors[o.Before.Resource] = o.Declared
		}
	}
	nodeOf := func(earlier *config.Resource) *node {
		if successor := successors[earlier]; successor != nil {
			return d.node(d.model, successor)
		}
		return d.node(p.Base.Model, earlier)
	}
	doomed := map[*config.Resource]bool{}
	for _, o := range p.Objects {
		if o.Action == plan.Replace || o.Action == plan.Delete {
			doomed[o.Before.Resource] = true
			nodeOf(o.Before.Resource).mark(marks[o.Action])
		}
		d.markWedges(p.SideOf(o).Model, o.Resource())
	}
	for _, hold := range p.Base.EveryHold() {
		if doomed[hold.Held] {
			d.edge(nodeOf(hold.Holder), nodeOf(hold.Held), hold, inBase)
		}
	}
	for _, w := range c.InUse() {
		if w.Holder != nil && d.isReportedInUse(w.Held.Resource()) {
			hold := model.Hold{Argument: w.Argument, InPlace: true}
			d.edge(nodeOf(w.Holder.Before.Resource), nodeOf(w.Held.Before.Resource), hold, inBase).faulty = true
		}
	}
	if own := apply.Links(); own != nil {
		for _, hold := range own.InUse(p) {
			e := d.holdFromOutside(hold)
			e.faulty = e.faulty || d.isReportedInUse(hold.Held.Resource)
		}
	}
}

// markWedges names the change rules that have reported a resource.
func (d *Diagram) markWedges(m *model.Model, r *config.Resource) {
	for _, f := range d.reportsOn(r) {
		if f.AboutChange() && f.Via == strings.TrimSuffix(r.Module.Qualify(""), ".") {
			d.node(m, r).mark(wedgeMark + ": " + strings.TrimPrefix(f.Rule, project.Name+"_"))
		}
	}
}

func (d *Diagram) isReportedInUse(r *config.Resource) bool {
	return slices.ContainsFunc(d.reportsOn(r), func(f findings.Finding) bool {
		return f.AboutChange() && f.Fault.Kind == findings.InUse
	})
}

func (n *node) mark(text string) {
	if !slices.Contains(n.label, text) {
		n.label = append(n.label, text)
		n.style = changed
	}
}
