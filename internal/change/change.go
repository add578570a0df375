// Package change answers what goes wrong in a plan: a delete that is refused, a name that is taken, data that is lost.
// Each kind has one file, with a function that reads a plan.Plan and returns what it finds there. Whatever cannot be
// told is left out, so it is never reported.
package change

import (
	"slices"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/plan"
)

// Verdict says how sure a wedge is.
type Verdict struct {
	// Race is set when nothing orders the two operations, so that the apply may also go through.
	Race bool
	// Doubtful is set when the wedge rests on something that the source or the catalogue does not confirm.
	Doubtful bool
	// Only is set when the other engine applies the change.
	Only plan.Engine
}

// Certain reports whether the apply surely fails.
func (v *Verdict) Certain() bool { return *v == Verdict{} }

func (v *Verdict) verdict() *Verdict { return v }

// isLate takes when the step that frees something happens, as seen from the one that needs it free. It reports whether
// that may be too late, and notes a race. Two steps on a cycle count as late only if evenOnCycle is set.
func (v *Verdict) isLate(release plan.Sequence, evenOnCycle bool) bool {
	v.Race = release == plan.Unordered
	return v.Race || release == plan.Later || release == plan.Entangled && evenOnCycle
}

// Change is the step from one model to another. It works each answer out when it is first asked, and is not safe for
// concurrent use.
type Change struct {
	// Plans has a second one only where the engines would differ. The first is then Terraform's.
	Plans []*plan.Plan

	inUse   func() []*InUse
	clashes func() []*Clash
	// rivalries has, for each plan, the new objects that want what an old one has.
	rivalries map[*plan.Plan]rivalries
	// made counts the plans that surely create or replace what is at each address.
	made  map[string]int
	moves map[*plan.Plan]*moveIndex
}

// Compare returns the change from the base to the present revision. Both must be of the same environment.
func Compare(base, now *model.Model) *Change {
	c := &Change{Plans: plan.Build(base, now, plan.Options{})}
	c.inUse = sync.OnceValue(func() []*InUse { return agreed(c, inUse) })
	c.clashes = sync.OnceValue(func() []*Clash { return agreed(c, c.clashesIn) })
	return c
}

// Renews reports whether the change surely creates or replaces an instance, which may be from any view of the present
// revision.
func (c *Change) Renews(instance *lang.Instance) bool {
	if c.made == nil {
		c.made = map[string]int{}
		for _, p := range c.Plans {
			for _, o := range p.Objects {
				if o.Made() && !o.Sometimes() {
					c.made[o.After.Address().ID()]++
				}
			}
		}
	}
	return c.made[instance.Address().ID()] >= len(c.Plans)
}

// Cut reports whether a limit has kept part of the change from being judged.
func (c *Change) Cut() bool {
	// A limit shows only once the work has been done.
	c.InUse()
	c.Clashes()
	c.Refused()
	return slices.ContainsFunc(c.Plans, (*plan.Plan).Cut)
}

// SameState reports whether two revisions are applied to one state. A backend with a new key starts from nothing,
// unless the state is carried over by hand.
func SameState(base, now *config.Tree) bool {
	before, after := stateName(base), stateName(now)
	return before == "" || after == "" || before == after
}

// stateName returns what a root's backend calls its state under any inputs, or "". In OpenTofu it may use locals.
func stateName(tree *config.Tree) string {
	written := tree.Root.StateName()
	if written == nil {
		return ""
	}
	noneKnown := config.Inputs{Variables: func(names []string) map[string]cty.Value { return config.Unknown(names) }}
	name, _ := lang.NewStatic(tree, noneKnown).Text(tree.Root, written.Expr)
	return name
}

// judged is anything that has a Verdict.
type judged interface{ verdict() *Verdict }

// wedge is one way in which a change fails.
type wedge interface {
	judged
	subject() subject
}

// subject tells wedges of one kind apart, and is the same under either engine. Instances of one block share it, unless
// they are in different module instances, or different edits set them off.
type subject struct {
	resource *config.Resource
	call     string
	edit     hcl.Range
}

func subjectOf(instance *lang.Instance, edit plan.Feed) subject {
	s := subject{resource: instance.Resource, call: instance.Address().Call()}
	if edit.Written != nil {
		s.edit = edit.Written.Range
	}
	return s
}

// agreed returns one wedge for each subject, the surest, and marks those that only one engine has.
func agreed[W wedge](c *Change, find func(*plan.Plan) []W) []W { return agreedBy(c, find, W.subject) }

func agreedBy[W judged, K comparable](c *Change, find func(*plan.Plan) []W, subject func(W) K) []W {
	var all []W
	position := map[K]int{}
	for _, p := range c.Plans {
		for _, w := range surest(find(p), subject) {
			if earlier, both := position[subject(w)]; both {
				first := all[earlier].verdict()
				*first = Verdict{Race: first.Race, Doubtful: first.Doubtful || !w.verdict().Certain()}
				continue
			}
			if len(c.Plans) > 1 {
				w.verdict().Only = p.Engine
			}
			position[subject(w)] = len(all)
			all = append(all, w)
		}
	}
	return all
}

// surest keeps for each subject the first wedge that is certain, or else the first.
func surest[W judged, K comparable](wedges []W, subject func(W) K) []W {
	isCertain := func(w W) bool { return w.verdict().Certain() }
	return lists.Map(lists.GroupBy(wedges, subject), func(same []W) W { return lists.Preferring(same, isCertain)[0] })
}
