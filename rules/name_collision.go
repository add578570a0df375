package rules

import (
	"fmt"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/phrase"
)

var nameCollision = &Rule{
	Name:    prefix + "name_collision",
	Summary: "A resource with create_before_destroy whose unique name stays the same when it is replaced.",
	kind:    findings.NameTaken,
	Option:  EveryReplacement,
	check: func(p *pass) {
		for _, r := range p.Managed(func(r *config.Resource) bool {
			return p.Graph.Flag(r).Effective() && p.Catalog.UniqueName(r.Type) != nil
		}) {
			renewal := p.replacements().RenewalUnderOneName(r)
			if (renewal != nil || p.reportsEdits()) && p.Name(r).Replacer != nil && !p.isKeptStore(r) {
				p.reportCollision(r, renewal)
			}
		}
		if p.reportsEdits() {
			p.reportOverlaps()
		}
	},
}

// reportCollision takes a nil renewal for a resource that only an edit replaces.
func (p *pass) reportCollision(r *config.Resource, renewal *model.Renewal) {
	name := p.Name(r)
	occasion := name.Replacer.String() + " changes"
	if renewal != nil {
		occasion = renewalOf(renewal)
	}
	outcome := `fails on "already exists"`
	if name.Overwrites {
		outcome = "fails, or takes the old one over and is deleted with it"
	}
	advice, possible := p.adviseAgainstCollision(r, name, renewal)
	isLikely := renewal != nil || name.OftenReplaced && p.Option
	at := p.onArgument(r.Module, name.Written)
	p.report(finding{
		severity: errorIf(!name.Doubtful), onlyInAll: !isLikely || cannotBeReplaced(r) || !possible,
		about: about(r), at: at, byCaller: at.onInput,
		message: fmt.Sprintf(`%s %s and keeps its %s when %s, so the new one %s. %s`,
			p.named(r), p.hasFlag(r), name.Argument, occasion, outcome, advice),
	})
}

// adviseAgainstCollision also reports whether the cure is in the user's hands.
func (p *pass) adviseAgainstCollision(r *config.Resource, name model.Name, renewal *model.Renewal) (string, bool) {
	if store := p.replacements().StoreLostByNewName(r); store != nil {
		return p.adviseKeeping(r, store, renewal), r.Module.Owned()
	}
	if lookup := p.lookedUpByName(r, name.Argument); lookup != "" {
		return adviseOtherLookup(lookup), true
	}
	advice, possible := p.adviseRename(r, name)
	return phrase.Capitalized(advice) + p.costOfRename(r, name) + ".", possible
}

func (p *pass) reportOverlaps() {
	for _, overlap := range p.Overlaps() {
		r, argument := overlap.Resource, overlap.Written
		p.report(finding{
			severity: findings.Warning, onlyInAll: !p.Option, about: about(r), at: place(r.Module, argument.Range),
			message: sentences(
				fmt.Sprintf("%s %s, and an edit of %s replaces it.", p.named(r), p.hasFlag(r), argument.Name),
				`The new one then repeats the elements that stay, which fails on "already exists".`,
				"Use for_each, with one element each, and import the rules that exist."),
		})
	}
}
