package host

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/terraform-linters/tflint-plugin-sdk/hclext"
	"github.com/terraform-linters/tflint-plugin-sdk/tflint"

	"tflint-ruleset-lifecycle/internal/inspect"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/settings"
	"tflint-ruleset-lifecycle/project"
	"tflint-ruleset-lifecycle/rules"
)

// RuleSet is the plugin, as tflint sees it.
type RuleSet struct {
	tflint.BuiltinRuleSet
	global *tflint.Config
	chosen *inspect.Rules
	// settingsFile is known only from the place of an option, and is "" if the plugin's block has none.
	settingsFile string
}

// NewRuleSet returns the plugin, not yet configured.
func NewRuleSet() *RuleSet {
	return &RuleSet{BuiltinRuleSet: tflint.BuiltinRuleSet{
		Name: project.Name, Version: project.Version, Constraint: ">= " + project.OldestTFLint,
		Rules: lists.Map(rules.All, forSDK),
	}}
}

func forSDK(r *rules.Rule) tflint.Rule { return sdkRule{rule: r} }

// ApplyGlobalConfig keeps tflint's own settings until the preset is known.
func (s *RuleSet) ApplyGlobalConfig(global *tflint.Config) error {
	s.global = global
	return nil
}

// ConfigSchema takes any argument. Were they listed here, tflint would reject a wrong one without naming the right
// ones.
func (*RuleSet) ConfigSchema() *hclext.BodySchema {
	return &hclext.BodySchema{Mode: hclext.SchemaJustAttributesMode}
}

// ApplyConfig reads the plugin block and chooses the rules. tflint's flags that switch a rule arrive as rule blocks.
func (s *RuleSet) ApplyConfig(content *hclext.BodyContent) error {
	said := settings.Settings{
		Plugin: hcl.Attributes{}, Rules: map[string]settings.Rule{},
		Only: s.global.Only, DisabledByDefault: s.global.DisabledByDefault,
	}
	s.settingsFile = ""
	for name, argument := range content.Attributes {
		said.Plugin[name] = argument.AsNative()
		s.settingsFile = argument.Range.Filename
	}
	for name, block := range s.global.Rules {
		said.Rules[name] = settings.Rule{Enabled: block.Enabled}
	}
	var err error
	if s.chosen, err = inspect.ChooseRules(said); err != nil {
		return err
	}
	s.EnabledRules = lists.Map(s.chosen.Enabled, forSDK)
	return nil
}

// NewRunner starts a check. All that is worked out lives in the runner, since an editor's next check may be of
// other text or another folder.
func (s *RuleSet) NewRunner(inner tflint.Runner) (tflint.Runner, error) {
	path, err := inner.GetModulePath()
	return &runner{Runner: inner, set: s, pending: path.IsRoot()}, err
}
