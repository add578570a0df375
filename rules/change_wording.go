package rules

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/change"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/plan"
)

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

// undoing is a clause on an object that is deleted or replaced. It names the edit too, as in "A new port replaces
// aws_lb_target_group.web".
func undoing(o *plan.Object) string {
	switch {
	case o.After != nil:
		return replacingEdit(o) + " replaces " + shown(o)
	case o.Rename != nil:
		return "A new address deletes " + shown(o)
	}
	return "This change deletes " + shown(o)
}

func replacingEdit(o *plan.Object) string {
	edited := o.Origin()
	cause := edited.Cause
	has := func(instance *lang.Instance) bool {
		return plan.Written(instance.Resource.Block, cause.Argument) != nil
	}
	what := "A new " + cause.Argument.String()
	if has(edited.Before) && !has(edited.After) {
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
	return what
}

// locate places a finding about an object on the first of some texts that the new revision has, usually its Edit.
func (p *pass) locate(o *plan.Object, texts ...plan.Feed) location {
	texts = slices.DeleteFunc(texts, func(feed plan.Feed) bool { return feed.Written == nil })
	switch {
	case len(texts) > 0:
		return p.onEdit(o, texts[0], texts[1:])
	case o.After != nil:
		return onHeader(o.Origin().After.Resource)
	case o.Rename != nil:
		return place(o.Rename.In, o.Rename.Target.Header)
	case o.Declared != nil:
		return onHeader(o.Declared)
	}
	return p.whereItWas(o.Before.Resource.Module, o.Before.Resource.Block)
}

// onEdit places a finding on some text behind an object. That may be far from the object, or in a file that has no
// comments, so an ignore comment also counts on the object's block and its argument, on the calls that lead there, and
// on some other text that takes part.
func (p *pass) onEdit(o *plan.Object, feed plan.Feed, others []plan.Feed) location {
	at := p.onArgument(feed.Module, feed.Written)
	at.unquoted = feed.Outside || feed.Whole != nil && feed.Module.IsRoot()
	if feed.Whole != nil {
		at.accepting = append(at.accepting, feed.Whole.Range)
	}
	for _, object := range slices.Compact([]*plan.Object{o, o.Origin()}) {
		r := object.Declared
		if r == nil {
			continue
		}
		at.accepting = append(at.accepting, r.Block.Header)
		for call := r.Module.Call; call != nil; call = call.Caller.Call {
			at.accepting = append(at.accepting, call.Header)
		}
		argument := cmp.Or(plan.Written(r.Block, object.Cause.Argument), r.Block.Repetition())
		others = append(others, plan.Feed{Module: r.Module, Written: argument})
	}
	for _, other := range others {
		if isFeed := other.Module == feed.Module && other.Written == feed.Written; other.Written != nil && !isFeed {
			at.accepting = append(at.accepting, other.Written.Range, p.onArgument(other.Module, other.Written).shown)
		}
	}
	return at
}

// whereItWas places a finding about a block of the base that is gone: on the call that led to it, or else in its file.
func (p *pass) whereItWas(module *config.Module, block *config.Block) location {
	if entry := module.Entry(); entry != nil {
		if call := p.Tree.Root.CallNamed(entry.Name); call != nil {
			return place(p.Tree.Root, call.Header)
		}
		block = entry.Block
	}
	for _, other := range p.Tree.Root.Blocks {
		if filepath.Base(other.Header.Filename) == filepath.Base(block.Header.Filename) {
			return place(p.Tree.Root, other.Header)
		}
	}
	return p.onFirstBlock()
}

func (p *pass) onFirstBlock() location { return place(p.Tree.Root, p.Tree.Root.Blocks[0].Header) }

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
	f.severity = errorIf(verdict.Certain())
	f.about = aboutObject(o)
	f.call = shownAddress(o).Call()
	p.reportEdit(f)
}

// reportUndoing reports a wedge of an object that is deleted or replaced, on its edit or else on some other text. It
// ends the message with the advice, or with the moved block for an object that has only been given a new address.
func (p *pass) reportUndoing(verdict change.Verdict, o *plan.Object, f finding, advice string, others ...plan.Feed) {
	if o.Rename != nil {
		advice, f.fix = p.adviseMove(o, advice)
	}
	f.at = p.locate(o, append([]plan.Feed{o.Edit}, others...)...)
	f.message += ". " + advice
	p.reportChange(verdict, o, f)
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

// byRename is undoing, for advice that is about to spell out the same address.
func byRename(o *plan.Object) string {
	if o.Rename != nil && o.Rename.From == shown(o) {
		return "A new address deletes the old " + o.Address.Resource.Type
	}
	return undoing(o)
}
