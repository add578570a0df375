package change

// The cloud refuses to delete an object while another uses it:
//
//	 resource "aws_security_group" "db" {
//	-  description = "database"
//	+  description = "orders"
//	 }
//	 resource "aws_db_instance" "orders" { vpc_security_group_ids = [aws_security_group.db.id] }
//
// It is the base that says who holds what, since that is what is in the cloud. For each hold on an object that is
// deleted, this file asks the plan whether the holder is updated or deleted first. A holder may refer to the object, or
// spell its name out. One that is out of sight, beyond an output or an unread module, can only be suspected.

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/plan"
)

// InUse is an object that is deleted while something still holds it. Just one of Holder, Output and Unread is set.
type InUse struct {
	Verdict
	Held *plan.Object
	// KeptName has the naming facts of one that is replaced, if its successor may get the same unique name.
	KeptName *catalog.UniqueName
	// Holder holds it in the base, through Argument.
	Holder   *plan.Object
	Argument catalog.Path
	// Clings is set when the holder never lets go, because it ignores changes to that argument or is forgotten.
	Clings bool
	// Switcher is the resource of the base whose deployments move a holder that clings, or nil.
	Switcher *config.Resource
	// ByName is set when the holder spells the name out, so that nothing moves it to a successor.
	ByName bool
	// Output is the output of the base's root by which it leaves, and Unread the module of the new revision that it
	// was given to. Whether anything there holds it is not known.
	Output *config.Block
	Unread *config.Call
}

func (w *InUse) subject() subject { return subjectOf(w.Held.Before, w.Held.Edit) }

// InUse returns the deletes that are refused because the object is still held.
func (c *Change) InUse() []*InUse { return c.inUse() }

func inUse(p *plan.Plan) []*InUse {
	doomed := map[*lang.Instance]bool{}
	for _, o := range p.Doomed() {
		doomed[o.Before] = true
	}
	if len(doomed) == 0 || p.Order == nil {
		return nil
	}
	var found []*InUse
	names := doomedNames(p)
	picks := &picks{plan: p, doomed: doomed}
	referred, named := judgedLists{}, judgedLists{}
	for _, holder := range p.Objects {
		if holder.Before == nil {
			continue
		}
		byReference := p.Base.View.HoldsBeyond(holder.Before, referred.by(p, holder))
		for at, link := range slices.Concat(byReference, holdsByName(p, holder.Before, names, named.by(p, holder))) {
			if !doomed[link.Origin.Instance] {
				continue
			} else if w := stillHeld(p, p.Of[link.Origin.Instance], holder, link); w != nil {
				w.ByName = at >= len(byReference)
				w.Doubtful = w.Doubtful || !w.ByName && picks.mayHoldAnother(link)
				found = append(found, w)
			}
		}
	}
	found = append(found, outOfSight(p, doomed)...)
	for _, w := range found {
		if w.Held.After != nil {
			w.KeptName = keptName(p, w.Held)
		}
	}
	return found
}

// judgedLists has the long lists that have been judged for each kind of holder. One wedge is reported for each held
// resource, so a second holder of the same kind has nothing to add.
type judgedLists map[holderKind]bool

// holderKind is a list, and all that stillHeld and holdsByName ask of its holder.
type holderKind struct {
	list                     model.SharedList
	heldType                 string
	provider                 string
	place                    plan.Place
	action                   plan.Action
	destroyed, mayBeReplaced bool
	// clinging is the holder's block, if it ignores the argument.
	clinging *config.Resource
}

func (judged judgedLists) by(p *plan.Plan, holder *plan.Object) model.KnownLists {
	return func(list model.SharedList, rows []catalog.Holder) bool {
		kind := holderKind{
			list: list, heldType: rows[0].HeldType, provider: plan.ProviderOf(holder.Before.Resource).String(),
			place: p.Order.PlaceOf(holder), action: holder.Action,
			destroyed: holder.Destroyed, mayBeReplaced: holder.MayBeReplaced,
		}
		if holder.Resource().Ignores(rows[0].Argument) != nil {
			kind.clinging = holder.Before.Resource
		}
		known := judged[kind]
		judged[kind] = true
		return known
	}
}

// doomedNames files the doomed objects that a holder can name without a reference.
func doomedNames(p *plan.Plan) namesakes {
	names := namesakes{}
	for _, o := range p.Doomed() {
		unique := p.Base.UniqueName(o.Before.Resource)
		if unique == nil || !slices.Contains(p.Base.Catalog.Held(o.Type()).IDs, unique.Argument) {
			continue
		}
		p.Ask(func() {
			// Under ignore_changes, the object may have been given another name than the base has.
			isIgnored := o.Before.Resource.Ignores([]string{unique.Argument}) != nil
			if name := oldName(p, o); !lang.IsNull(name) && !isIgnored {
				names.add(o, p.Base.Lang.KnownText(name))
			}
		})
	}
	return names
}

// holdsByName returns the links of a holder that spells a name out. They are not Sure: a name can mean another object.
func holdsByName(p *plan.Plan, holder *lang.Instance, names namesakes, known model.KnownLists) []model.Link {
	var links []model.Link
	for _, row := range p.Base.Catalog.Holders(holder.Resource.Type) {
		if names[row.HeldType] == nil {
			continue
		}
		p.Ask(func() {
			for _, written := range p.Base.View.ArgumentsOf(holder, row.Argument) {
				rows := []catalog.Holder{row}
				if list, is := model.Shared(holder, rows, written.Value); is && known(list, rows) {
					continue
				}
				for _, held := range names.spelt(p, holder, row.HeldType, written.Value) {
					origin := lang.Origin{Instance: held.Before, Trail: lang.Trail{Unevaluated: true}}
					links = append(links, model.Link{Holder: holder, Row: row, Origin: origin})
				}
			}
		})
	}
	return links
}

// spelt returns the objects of a type whose names are in a holder's argument, under the holder's own provider.
func (all namesakes) spelt(p *plan.Plan, holder *lang.Instance, typ string, v lang.Value) (found []*plan.Object) {
	within := &lang.Comparison{Before: p.Base.Lang, After: p.Base.Lang}
	for _, name := range p.Base.Lang.OneOrMany(v) {
		for _, held := range all[typ][p.Base.Lang.KnownText(name)] {
			inOnePlace := plan.ProviderOf(held.Before.Resource) == plan.ProviderOf(holder.Resource)
			if inOnePlace && within.Compare(name, oldName(p, held)) == lang.Same {
				found = append(found, held)
			}
		}
	}
	return found
}

// stillHeld returns a wedge unless the holder lets go in time, or may.
func stillHeld(p *plan.Plan, held, holder *plan.Object, link model.Link) *InUse {
	row := link.Row
	if p.Base.View.Meets(held.Before, row.ReleasedWhen) != catalog.No {
		return nil
	}
	w := &InUse{Held: held, Holder: holder, Argument: row.Argument}
	w.Doubtful = !row.Verified || !link.Sure() || held.Doubtful()

	release := plan.Step{Object: holder, Destroy: holder.Destroyed}
	switch {
	case release.Destroy:
	case holder.Action == plan.Forget:
		w.Clings = true
	case holder.MayBeReplaced:
		return nil
	default:
		w.Clings = holder.After.Resource.Ignores(row.Argument) != nil
		if w.Clings {
			// The last deployment decides which object it has.
			w.Switcher = p.Base.SwitcherOf(holder.Before.Resource)
			w.Doubtful = w.Doubtful || w.Switcher != nil
		}
	}
	// Under the flag, a holder that is not seen to change may yet be moved in time, or names its successor already.
	isLate := w.Clings || !held.CreatedFirst()
	if !w.Clings && p.Order.Has(holder) {
		isLate = w.isLate(p.Order.Compare(release, plan.Step{Object: held, Destroy: true}), isLate && !release.Destroy)
	}
	if !isLate {
		return nil
	}
	return w
}

// outOfSight returns the objects that are deleted first, after they were handed to something that cannot be seen.
func outOfSight(p *plan.Plan, doomed map[*lang.Instance]bool) []*InUse {
	var found []*InUse
	add := func(origins []lang.Origin, exit InUse) {
		for _, origin := range origins {
			held := p.Of[origin.Instance]
			if doomed[origin.Instance] && !held.CreatedFirst() && isOftenHeld(p, held) {
				w := exit
				w.Held = held
				w.Doubtful = true
				found = append(found, &w)
			}
		}
	}
	for _, call := range p.Base.Tree.UnreadCalls() {
		// All that is in a call which goes is deleted before what it depends on.
		if heir := p.Now.Tree.Counterpart(call); heir != nil {
			var scopes []*lang.Scope
			p.Ask(func() { scopes = p.Base.Lang.UnreadScopes(call) })
			for _, scope := range scopes {
				add(p.Base.View.Handed(call.Block, scope, nil), InUse{Unread: heir})
			}
		}
	}
	// Whoever takes an output away has seen to its readers, whose plans would fail without it.
	for _, output := range p.Base.Tree.Root.All("output") {
		if p.Now.Tree.Root.Outputs[output.Labels[0]] != nil {
			add(p.Base.View.Handed(output, p.Base.Lang.Root().Top, catalog.Path{"value"}), InUse{Output: output})
		}
	}
	return found
}

func isOftenHeld(p *plan.Plan, o *plan.Object) bool {
	return p.Base.Catalog.Held(o.Type()).Class != catalog.SeldomHeld
}
