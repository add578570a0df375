package rules

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/change"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/graph"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/phrase"
	"tflint-ruleset-lifecycle/internal/plan"
)

// onChange makes a rule's check that runs only when there is a base to compare with, and a block to show a finding on.
func onChange(check func(*pass, *change.Change)) func(*pass) {
	return func(p *pass) {
		if p.hasChange() {
			check(p, p.Change())
		}
	}
}

func (e *Examination) hasChange() bool {
	return e.Base != nil && len(e.Tree.Root.Blocks) > 0 && change.SameState(e.Base.Tree, e.Tree)
}

// cutChange reports whether a limit has kept a part of the change from being judged.
func (e *Examination) cutChange() bool { return e.hasChange() && e.Change().Cut() }

// Change returns the step from the base to the module as it is. There must be a base.
func (e *Examination) Change() *change.Change {
	if e.change == nil {
		e.change = change.Compare(e.Base, e.Model)
	}
	return e.change
}

// shown returns an object's address, without the keys that stand for many or must not be printed.
func shown(o *plan.Object) string { return shownAddress(o).String() }

func shownAddress(o *plan.Object) config.Address {
	address := o.Instance().Shown()
	address.Module = slices.Clone(address.Module)
	for at := range address.Module {
		address.Module[at].Key = shownKey(address.Module[at].Key)
	}
	address.Key = shownKey(address.Key)
	return address
}

func shownKey(key config.InstanceKey) config.InstanceKey {
	if key.Kind == config.AnyKey {
		return config.InstanceKey{}
	}
	return key
}

// undoing is what a change does to one object, in the parts of which findings are made.
type undoing struct {
	*plan.Object
	// does is a clause that names the edit and the object, such as "A new port replaces aws_lb_target_group.web".
	does string
	// edit is the text to blame. Its Written is nil when that is gone.
	edit graph.Feed
	// rename is set when the object has only been given a new address.
	rename *plan.Rename
}

// undoing describes an object that is deleted or replaced.
func (p *pass) undoing(o *plan.Object) undoing {
	if o.After != nil {
		return replacing(o)
	}
	u := undoing{Object: o, does: "This change deletes " + shown(o), edit: o.Edit, rename: o.Rename}
	if u.rename != nil {
		u.does = "A new address deletes " + shown(o)
	}
	return u
}

func replacing(o *plan.Object) undoing {
	edited := o.Origin()
	cause := edited.Cause
	u := undoing{Object: o, edit: o.Edit}
	what := "A new " + cause.Argument.String()
	if plan.Written(edited.After.Resource.Block, cause.Argument) == nil && plan.Written(edited.Before.Resource.Block, cause.Argument) != nil {
		what = "Taking away " + cause.Argument.String()
	}
	if edited != o {
		what += " on " + shown(edited)
	}
	switch {
	case cause.Sometimes:
		what += ", for some inputs,"
	case cause.Through != nil:
		what += ", from the new " + shown(cause.Through) + ","
	}
	u.does = what + " replaces " + shown(o)
	return u
}

// locate places a finding on the edit. For what is gone, that is the first of the fallbacks that the new revision has.
func (p *pass) locate(u undoing, fallbacks ...graph.Feed) location {
	for _, feed := range append([]graph.Feed{u.edit}, fallbacks...) {
		if feed.Written != nil {
			return p.onEdit(u.Object, feed, fallbacks)
		}
	}
	switch {
	case u.After != nil:
		return onHeader(u.Origin().After.Resource)
	case u.rename != nil:
		return place(u.rename.In, u.rename.Target.Header, nil)
	case u.Declared != nil:
		return onHeader(u.Declared)
	}
	return p.whereItWas(u.Before.Resource.Module, u.Before.Resource.Block)
}

// onEdit places a finding on some text behind an object. That may be far from the object, or in a file that has no
// comments, so an ignore comment also counts on the object's block and its argument, on the calls that lead there, and
// on some other text that takes part.
func (p *pass) onEdit(o *plan.Object, feed graph.Feed, others []graph.Feed) location {
	at := p.onFeed(feed)
	others = slices.Clip(others)
	at.unquoted = feed.Outside || feed.Whole != nil && feed.Module.IsRoot()
	if feed.Whole != nil {
		at.accepting = append(at.accepting, feed.Whole.Range)
	}
	for _, object := range []*plan.Object{o, o.Origin()} {
		r := object.Declared
		if r == nil {
			continue
		}
		at.accepting = append(at.accepting, r.Block.Header)
		for call := r.Module.Call; call != nil; call = call.Caller.Call {
			at.accepting = append(at.accepting, call.Header)
		}
		argument := cmp.Or(plan.Written(r.Block, object.Cause.Argument), r.Block.Repetition())
		others = append(others, graph.Feed{Module: r.Module, Written: argument})
	}
	for _, other := range others {
		if other.Written != nil {
			at.accepting = append(at.accepting, other.Written.Range, p.onFeed(other).shown)
		}
	}
	return at
}

func (p *pass) onFeed(feed graph.Feed) location {
	return place(feed.Module, feed.Written.Range, p.Graph.Entrance(feed.Module, feed.Written.Expr))
}

// whereItWas places a finding about a block of the base that is gone: on the call that led to it, or else in its file.
func (p *pass) whereItWas(module *config.Module, block *config.Block) location {
	if entry := module.Entry(); entry != nil {
		if call := p.Tree.Root.CallNamed(entry.Name); call != nil {
			return place(p.Tree.Root, call.Header, nil)
		}
		block = entry.Block
	}
	for _, other := range p.Tree.Root.Blocks {
		if filepath.Base(other.Header.Filename) == filepath.Base(block.Header.Filename) {
			return place(p.Tree.Root, other.Header, nil)
		}
	}
	return p.onFirstBlock()
}

func (p *pass) onFirstBlock() location { return place(p.Tree.Root, p.Tree.Root.Blocks[0].Header, nil) }

// aboutObject is the subject for an object, the same as a standing hazard on its block has.
func aboutObject(o *plan.Object) subject {
	if rename := o.Rename; rename != nil && rename.Source != o.Address.Resource.String() {
		// Each renamed call of a module is a fault of its own.
		return aboutAddress(rename.In, rename.Source, o.Address.Resource.String())
	} else if o.Declared != nil {
		return about(o.Declared)
	}
	return about(o.Before.Resource)
}

// reportChange reports a wedge of one object.
func (p *pass) reportChange(verdict change.Verdict, o *plan.Object, f finding) {
	f.severity, f.about = errorIf(verdict.Certain()), aboutObject(o)
	f.call = shownAddress(o).Call()
	p.reportEdit(f)
}

// reportEdit reports a change. Where the text to blame is the caller's, each caller keeps its finding.
func (p *pass) reportEdit(f finding) {
	f.byCaller = !f.about.module.IsRoot() && f.at.text == f.at.shown
	p.report(f)
}

// apply returns the subject and the verb of what goes wrong, such as "the apply may hang".
func apply(verdict change.Verdict, stage, verb string) string {
	if verdict.Only != "" {
		stage += " in " + string(verdict.Only)
	}
	if verdict.Race || verdict.Doubtful {
		return fmt.Sprintf("the %s may %s", stage, verb)
	}
	return fmt.Sprintf("the %s %ss", stage, verb)
}

// adviseNewName says how a replaced object's successor gets another name, and reports whether the user can do that.
func (p *pass) adviseNewName(r *config.Resource, unique *catalog.UniqueName) (advice string, possible bool) {
	return p.adviseRename(r, model.Name{UniqueName: unique, Written: r.Block.Attribute(unique.Argument)})
}

// costOfNewName is the clause that names the other objects which a replaced one's new name replaces too, or "".
func (p *pass) costOfNewName(r *config.Resource) string {
	others := p.replacements().ReplacedByNewName(r)
	if len(others) == 0 {
		return ""
	}
	return ", which also replaces " + phrase.FirstAndMore(each(others, func(other *config.Resource) string { return Beside(other, r) }))
}

// byRename rewords a clause for advice that is about to spell out the same address.
func (u undoing) byRename() string {
	if u.rename != nil && u.rename.From == shown(u.Object) {
		return "A new address deletes the old " + u.Address.Resource.Type
	}
	return u.does
}
