package rules

// A store that a change destroys may also be protected, held, or have its name taken. All of those rules then report
// one fault, with the same place and the same advice, which keeps the data. Merging leaves the one that ranks highest.

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"tflint-ruleset-lifecycle/internal/change"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/links"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/phrase"
	"tflint-ruleset-lifecycle/internal/plan"
)

// The ranks of the rules that may speak for lifecycle_change_data_loss: what stops the apply soonest is highest.
const (
	namedFirst findings.Rank = iota + 1
	heldFirst
	refusedFirst
)

// lossGroup is the stores that one edit destroys: the instances of a block, or all that is in a renamed call.
type lossGroup struct {
	about  subject
	at     location
	losses []*change.Loss
}

type lossGroups struct {
	all []*lossGroup
	// of finds the group of an object by its address in the base, which is the same under either engine.
	of map[string]*lossGroup
	// moves has the stores that another root takes.
	moves map[*change.Loss]links.Move
}

func (p *pass) lossGroups() *lossGroups {
	if p.losses != nil {
		return p.losses
	}
	type edit struct {
		dir, address string
		text         hcl.Range
	}
	p.losses = &lossGroups{of: map[string]*lossGroup{}, moves: map[*change.Loss]links.Move{}}
	groups := map[edit]*lossGroup{}
	for _, loss := range p.withStoresMovedOut(p.Change().Losses()) {
		o := loss.Object
		group := &lossGroup{about: aboutObject(o), at: p.locate(o, o.Edit)}
		if o.Rename != nil {
			group.about = aboutAddress(o.Rename.In, o.Rename.Source)
		} else if o.Instead != nil && o.Edit.Written == nil {
			group.at = onHeader(o.Instead.After.Resource)
		}
		key := edit{group.about.module.Dir, group.about.address, group.at.text}
		if groups[key] == nil {
			groups[key] = group
			p.losses.all = append(p.losses.all, group)
		}
		groups[key].add(loss)
		p.losses.of[o.Before.Address().ID()] = groups[key]
	}
	return p.losses
}

// withStoresMovedOut adds to some losses the stores that are deleted here and turn up in another root.
func (p *pass) withStoresMovedOut(losses []*change.Loss) []*change.Loss {
	for _, move := range p.movesOut() {
		o := move.Object
		if o.Store == nil || !o.Destroyed {
			continue
		}
		losses = slices.DeleteFunc(losses, func(l *change.Loss) bool { return l.Object == o })
		loss := &change.Loss{Verdict: change.Verdict{Doubtful: move.Doubtful || !o.SurelyStores}, Object: o}
		p.losses.moves[loss] = move
		losses = append(losses, loss)
	}
	return losses
}

// add keeps first the loss that says most: one that is certain, and then one whose name another instance takes.
func (g *lossGroup) add(loss *change.Loss) {
	g.losses = append(g.losses, loss)
	if first := g.losses[0]; loss.Certain() && (!first.Certain() || loss.Taker != nil && first.Taker == nil) {
		g.losses[0], g.losses[len(g.losses)-1] = loss, first
	}
}

// reportAsLoss reports a wedge as the loss of data that it stands in the way of, and returns false if it is none.
func (p *pass) reportAsLoss(verdict change.Verdict, o *plan.Object, rank findings.Rank, trouble string) bool {
	address := o.Before.Address().ID()
	group := p.lossGroups().of[address]
	if group == nil {
		return false
	}
	loss := lists.First(group.losses, func(l *change.Loss) bool { return l.Object.Before.Address().ID() == address })
	f := p.lossFinding(group, loss, trouble+". Destroying it would lose "+loss.Object.Store.Loses+".", "Also at risk:")
	f.severity = max(f.severity, errorIf(verdict.Certain()))
	f.rank = rank
	f.onlyForLoss = !verdict.Certain()
	p.reportEdit(f)
	return true
}

// lossFinding opens with a sentence about one store of a group, names the others after some words, and gives advice.
func (p *pass) lossFinding(group *lossGroup, loss *change.Loss, opening, othersAfter string) finding {
	f := finding{kind: findings.DataLoss, about: group.about, at: group.at}
	f.severity = errorIf(group.losses[0].Certain())
	others := ""
	if len(group.losses) > 1 {
		others = othersAfter + " " + group.namesBeside(loss) + "."
	}
	if loss.Encrypts != nil {
		f.related = involves(loss.Encrypts.Declared, "is encrypted with it")
	}
	if group.losses[0].Taker != nil {
		loss = group.losses[0]
	}
	advice, fix := p.adviseOnLoss(loss)
	f.message = sentences(opening, others, advice)
	f.fix = fix
	return f
}

// maxNamedInstances is how many instances of one block a finding names. Every block is named.
const maxNamedInstances = 5

// namesBeside names the stores of a group other than one.
func (g *lossGroup) namesBeside(told *change.Loss) string {
	var names []string
	named, more := map[string]int{told.Object.Before.Resource.Address(): 1}, 0
	for _, loss := range g.losses {
		block, name := loss.Object.Before.Resource.Address(), shown(loss.Object)
		switch {
		case loss == told:
		case named[block] >= maxNamedInstances, name == shown(told.Object), slices.Contains(names, name):
			more++
		default:
			names = append(names, name)
			named[block]++
		}
	}
	if more > 0 {
		names = append(names, fmt.Sprintf("%d more", more))
	}
	return phrase.List(names)
}
