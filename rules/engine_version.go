package rules

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/witness"
)

// engineFault is a pattern that only some versions get wrong.
type engineFault struct {
	failsOn func(model.Series) bool
	// find describes the first place that has the pattern, or returns "".
	find    func(*pass) string
	engines string
	cure    string
}

func upTo(last model.Series) func(model.Series) bool {
	return func(series model.Series) bool { return series <= last }
}

func losesInstances(series model.Series) bool { return series == 12 || series == 103 }

var engineFaults = []engineFault{
	{upTo(12), (*pass).removalUnderFlag, "Terraform 0.12", `Require ">= 1.3.9".`},
	{upTo(12), (*pass).indexOnOutput, "Terraform 0.12", `Require ">= 0.13.7".`},
	{losesInstances, (*pass).laterInstanceInValue, "Terraform 0.12 and 1.3",
		`Require ">= 1.5.7", or wrap it in try().`},
}

var engineVersion = &Rule{
	Name:    prefix + "engine_version",
	Summary: "Code that fails on the engines that required_version admits, and works on later ones.",
	check: func(p *pass) {
		required, admitted := p.Engines()
		for _, fault := range engineFaults {
			always := len(admitted) > 0 && lists.All(admitted, fault.failsOn)
			if !always && (!p.All || !slices.ContainsFunc(admitted, fault.failsOn)) {
				continue
			}
			if pattern := fault.find(p); pattern != "" {
				severity, admits := findings.Notice, "such a version"
				if always {
					severity, admits = findings.Warning, "nothing else"
				}
				p.report(finding{
					severity: severity, about: aboutAddress(p.Tree.Root, "required_version", fault.cure),
					at: place(p.Tree.Root, required.Range),
					message: fmt.Sprintf("On %s, %s. required_version admits %s. %s",
						fault.engines, pattern, admits, fault.cure),
				})
			}
		}
		p.reportShortCircuits(required, admitted)
	},
}

// The last series that evaluate both sides of && and ||.
const lastEagerTerraform, lastEagerTofu model.Series = 111, 109

// reportShortCircuits reports each expression that only && or || guards. Unlike the other patterns, it is mended where
// it stands, so the finding goes there.
func (p *pass) reportShortCircuits(required *config.Attribute, admitted []model.Series) {
	always := len(admitted) > 0 && slices.Max(admitted) <= lastEagerTofu
	some := required == nil || slices.ContainsFunc(admitted, upTo(lastEagerTerraform))
	if !always && (!p.All || !some) {
		return
	}
	for _, result := range p.Search(p.All).OnEagerEngines() {
		f, fault := p.findingAt(result), failing{result, result.Fault}
		if f.onlyInAll = fault.Invented; !always {
			f.severity = findings.Notice
		}
		if required != nil {
			f.at = f.at.blaming(required.Range)
			f.related = []findings.Related{{At: required.Range, Role: "the versions that are admitted"}}
		}
		f.message = p.inModule(result, fault.trouble()+circumstances(fault)) +
			`plan fails before Terraform 1.12 and OpenTofu 1.10, where && and || guard nothing. ` +
			`Use ?:, or require ">= 1.12".`
		p.report(f)
	}
}

// admitsFunctionOne reports whether required_version leaves room for one(), which came with 0.15.
func (p *pass) admitsFunctionOne() bool {
	required, admitted := p.Engines()
	return required == nil || len(admitted) > 0 && admitted[len(admitted)-1] >= 15
}

func (p *pass) removalUnderFlag() string {
	for _, hold := range p.Holds() {
		if hold.InPlace && p.Graph.Flag(hold.Held).Effective() {
			return fmt.Sprintf(`removing %s fails on "in use" by %s, in spite of create_before_destroy`,
				p.named(hold.Held), p.named(hold.Holder))
		}
	}
	return ""
}

// firstIndex describes the first index that passes a test, among those that are sound on today's engines, as failing a
// destroy once some run has stopped. The test is given what a literal position is taken of, and the position.
func (p *pass) firstIndex(stopped string, test func(site *witness.Site, of config.Ref, position int) bool) string {
	for _, result := range p.Search(p.All).Results() {
		if result.Form != witness.Bracket || result.Fault != nil || result.Limit != "" {
			continue
		}
		reference, isReference := result.Collection().(*hclsyntax.ScopeTraversalExpr)
		key, _ := config.Literal(result.Key())
		position, err := strconv.Atoi(key)
		if isReference && err == nil && test(result.Site, config.ParseRef(reference.Traversal), position) {
			return fmt.Sprintf("%s (%s) makes destroy fail once %s has stopped part way",
				indexText(result.Site), p.Position(result.Range), stopped)
		}
	}
	return ""
}

func (p *pass) indexOnOutput() string {
	return p.firstIndex("an earlier destroy", func(_ *witness.Site, of config.Ref, _ int) bool {
		return of.Kind == config.RefCall && len(of.Rest) > 0
	})
}

func (p *pass) laterInstanceInValue() string {
	return p.firstIndex("an apply", func(site *witness.Site, of config.Ref, position int) bool {
		ofInstances := of.Kind == config.RefResource && of.Resource.Mode == config.Managed && len(of.Rest) == 0
		return ofInstances && position > 0 && (site.Block.Type == "locals" || site.Block.Type == "output")
	})
}
