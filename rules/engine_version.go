package rules

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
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
	{losesInstances, (*pass).laterInstanceInValue, "Terraform 0.12 and 1.3", `Require ">= 1.5.7", or wrap it in try().`},
}

var engineVersion = &Rule{
	Name:    prefix + "engine_version",
	Summary: "Code that fails on the engines that required_version admits, and works on later ones.",
	check: func(p *pass) {
		required, admitted := p.Engines()
		for _, fault := range engineFaults {
			always := allOf(admitted, fault.failsOn)
			if !always && (!p.All || !slices.ContainsFunc(admitted, fault.failsOn)) {
				continue
			}
			if pattern := fault.find(p); pattern != "" {
				f := finding{about: aboutAddress(p.Tree.Root, "required_version", fault.cure), at: place(p.Tree.Root, required.Range)}
				admits := "admits such a version"
				if always {
					f.severity, admits = findings.Warning, "admits nothing else"
				}
				f.message = fmt.Sprintf("On %s, %s. required_version %s. %s", fault.engines, pattern, admits, fault.cure)
				p.report(f)
			}
		}
		p.reportShortCircuits(required, admitted)
	},
}

func allOf(admitted []model.Series, test func(model.Series) bool) bool {
	return len(admitted) > 0 && !slices.ContainsFunc(admitted, func(series model.Series) bool { return !test(series) })
}

// The last series that evaluate both sides of && and ||.
const lastEagerTerraform, lastEagerTofu model.Series = 111, 109

// reportShortCircuits reports each expression that only && or || guards. Unlike the other patterns, it is mended where
// it stands, so the finding goes there.
func (p *pass) reportShortCircuits(required *config.Attribute, admitted []model.Series) {
	always := allOf(admitted, upTo(lastEagerTofu))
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
			f.at, f.related = f.at.blaming(required.Range), []findings.Related{{At: required.Range, Role: "the versions that are admitted"}}
		}
		f.message = p.inModule(result, fault.trouble()+circumstances(fault)) +
			`plan fails before Terraform 1.12 and OpenTofu 1.10, where && and || guard nothing. Use ?:, or require ">= 1.12".`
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
			return fmt.Sprintf(`removing %s fails on "in use" by %s, in spite of create_before_destroy`, p.named(hold.Held), p.named(hold.Holder))
		}
	}
	return ""
}

// firstIndex describes the first index that passes the test, among those that are sound on today's engines. The test is
// given what a literal position is taken of, and the position.
func (p *pass) firstIndex(format string, test func(site *witness.Site, of config.Ref, position int) bool) string {
	for _, result := range p.Search(p.All).Results() {
		if result.Form != witness.Bracket || result.Fault != nil || result.Limit != "" {
			continue
		}
		reference, isReference := result.Collection().(*hclsyntax.ScopeTraversalExpr)
		key, _ := config.Literal(result.Key())
		if position, err := strconv.Atoi(key); isReference && err == nil && test(result.Site, config.ParseRef(reference.Traversal), position) {
			return fmt.Sprintf(format, fmt.Sprintf("%s (%s)", indexText(result.Site), p.Position(result.Range)))
		}
	}
	return ""
}

func (p *pass) indexOnOutput() string {
	return p.firstIndex("%s makes destroy fail once an earlier destroy has stopped part way", func(_ *witness.Site, of config.Ref, _ int) bool {
		return of.Kind == config.RefCall && len(of.Rest) > 0
	})
}

func (p *pass) laterInstanceInValue() string {
	return p.firstIndex("%s makes destroy fail once an apply has stopped part way", func(site *witness.Site, of config.Ref, position int) bool {
		ofInstances := of.Kind == config.RefResource && of.Resource.Mode == config.Managed && len(of.Rest) == 0
		return ofInstances && position > 0 && (site.Block.Type == "locals" || site.Block.Type == "output")
	})
}
