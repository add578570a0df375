// Package forecast answers what a reviewer is told an apply will do: each instance that it changes, in each
// environment, and the edit behind that. It reads plans, and writes text, Markdown and JSON. It prints no values.
package forecast

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"tflint-ruleset-lifecycle/internal/cli/report"
	"tflint-ruleset-lifecycle/internal/plan"
)

// Forecast is what applying a change would do to some root modules.
type Forecast struct {
	Changes []Change
	Links   []Link
	// Report is that of check --new on the same change.
	Report report.Report
}

// Action is what happens to an instance, in the words of a plan. The order is that in which they are shown.
type Action int

// The actions. Unknown is one that the source does not settle, and Move and Import are only those that do nothing else.
const (
	Delete Action = iota
	Replace
	Unknown
	Forget
	Update
	Create
	Import
	Move
)

// wording has each action's name, its mark in a plan, and how a summary counts it.
var wording = [...]struct{ name, mark, counted string }{
	Delete:  {"delete", "-", "to delete"},
	Replace: {"replace", "-/+", "to replace"},
	Unknown: {"unknown", "?", "unknown"},
	Forget:  {"forget", ".", "to forget"},
	Update:  {"update", "~", "to update"},
	Create:  {"create", "+", "to create"},
	Import:  {"import", "<-", "to import"},
	Move:    {"move", "->", "to move"},
}

// MarshalText gives the action's name.
func (a Action) MarshalText() ([]byte, error) { return []byte(wording[a].name), nil }

func (a Action) destroys() bool { return a == Delete || a == Replace }

// Change is what happens to one instance in one environment.
type Change struct {
	Module string `json:"module"`
	// Environment is "" for a module's plain one.
	Environment string `json:"environment"`
	Instance
}

// Instance is the part of a Change in which environments may agree.
type Instance struct {
	Address string `json:"address"`
	Action  Action `json:"action"`
	Because Cause  `json:"because"`
	// StoresData is set for a store, whose delete loses what no apply can bring back.
	StoresData bool `json:"stores_data"`
	// MovedFrom is its address in the base, if that is another.
	MovedFrom string `json:"moved_from,omitempty"`
	// CreateBeforeDestroy is set for a replacement whose create comes first.
	CreateBeforeDestroy bool `json:"create_before_destroy,omitempty"`
	// Engine is set when the other engine does something else.
	Engine plan.Engine `json:"engine,omitempty"`
}

// Cause is the edit that brings an action about.
type Cause struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Argument is the instance's own argument that differs, or "".
	Argument string `json:"argument,omitempty"`
	// Through has the instances by which the edit reaches this one, the nearest first.
	Through []Step `json:"through,omitempty"`
}

// Step is an instance that passes an edit on, because of one of its arguments. One that is created has none.
type Step struct {
	Address  string `json:"address"`
	Argument string `json:"argument,omitempty"`
}

// Source is the plans of one root module in one environment.
type Source struct {
	Module, Environment string
	// Plans has one for each engine where they differ.
	Plans []*plan.Plan
	// Place returns the file that a user knows a range by, and the line in it.
	Place func(hcl.Range) (file string, line int)
}

// Changes returns what the plans do, destroys first.
func (s Source) Changes() []Change {
	var changes []Change
	type outcome struct {
		id     string
		action Action
	}
	position := map[outcome]int{}
	for _, p := range s.Plans {
		for _, o := range p.Objects {
			action, changed := actionOf(o)
			key := outcome{o.Address.ID(), action}
			if at, both := position[key]; both && changed && changes[at].Engine != p.Engine {
				changes[at].Engine = ""
			} else if changed {
				position[key] = len(changes)
				changes = append(changes, Change{s.Module, s.Environment, s.describe(p, o, action)})
			}
		}
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(a.Action, b.Action) })
	return changes
}

var shownAs = map[plan.Action]Action{
	plan.Delete: Delete, plan.Replace: Replace, plan.Unknown: Unknown,
	plan.Forget: Forget, plan.Update: Update, plan.Create: Create,
}

func actionOf(o *plan.Object) (action Action, changed bool) {
	switch {
	case o.Imported:
		return Import, true
	case o.Action == plan.NoOp:
		return Move, o.Moved()
	case o.Sometimes():
		return Unknown, true
	}
	return shownAs[o.Action], true
}

func (s Source) describe(p *plan.Plan, o *plan.Object, action Action) Instance {
	instance := Instance{Address: o.Address.String(), Action: action, StoresData: o.Store != nil}
	instance.CreateBeforeDestroy = action == Replace && o.CreatedFirst()
	if o.Moved() && o.After != nil {
		instance.MovedFrom = o.Before.Address().String()
	}
	if len(s.Plans) > 1 {
		instance.Engine = p.Engine
	}
	instance.Because.Argument = o.Cause.Argument.String()
	instance.Because.File, instance.Because.Line = s.Place(editedPlace(p, o))
	for _, link := range o.Chain {
		instance.Because.Through = append(instance.Because.Through, Step{link.Address.String(), link.Argument.String()})
	}
	return instance
}

// editedPlace returns the edit, or else the outermost block that has come or gone. One that has gone is in the base.
// What lies in a remote module is placed at the user's own call of it.
func editedPlace(p *plan.Plan, o *plan.Object) hcl.Range {
	if o.Edit.Written != nil {
		at := o.Edit.Written.Range
		for module := o.Edit.Module; !module.IsRoot() && !module.Owned(); module = module.Call.Caller {
			at = module.Call.Header
		}
		return at
	}
	r := o.Origin().Resource()
	other := p.Base.Tree
	if o.After == nil {
		other = p.Now.Tree
	}
	at := r.Block.Header
	for call := r.Module.Call; call != nil; call = call.Caller.Call {
		if other.Counterpart(call) == nil || !call.Child.Owned() {
			at = call.Header
		}
	}
	return at
}
