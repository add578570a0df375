package inspect

import (
	"cmp"
	"slices"

	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/repo"
	"tflint-ruleset-lifecycle/internal/settings"
	"tflint-ruleset-lifecycle/rules"
)

// Rules is the rules that one set of settings enables, and the plugin's options. Its Base is never "".
type Rules struct {
	settings.Options
	Enabled []*rules.Rule
	// switchedOn has the rules whose own option is set.
	switchedOn map[*rules.Rule]bool
}

// ChooseRules reads the plugin's options, and enables rules by tflint's precedence.
func ChooseRules(read settings.Settings) (*Rules, error) {
	options, err := settings.ReadOptions(read.Plugin)
	options.Base = cmp.Or(options.Base, repo.AutoBase)
	enables := func(r *rules.Rule) bool {
		switch block, hasBlock := read.Rules[r.Name]; {
		case len(read.Only) > 0:
			return slices.Contains(read.Only, r.Name)
		case hasBlock:
			return block.Enabled
		case options.Preset == "" && read.DisabledByDefault:
			return false
		}
		return options.Preset == settings.All || !r.OnlyInAll
	}
	return &Rules{Options: options, Enabled: lists.Filter(rules.All, enables)}, err
}

// WithSwitches returns the rules with their own options, given a way to decode a rule's block into a struct.
func (c Rules) WithSwitches(decode func(rule string, into any) error) (*Rules, error) {
	c.switchedOn = map[*rules.Rule]bool{}
	for _, r := range c.Enabled {
		on, err := settings.ReadSwitch(r.Option, func(into any) error { return decode(r.Name, into) })
		if err != nil {
			return nil, err
		}
		c.switchedOn[r] = on
	}
	return &c, nil
}

// ChangeRules returns the enabled rules that judge a change.
func (c Rules) ChangeRules() []*rules.Rule {
	return lists.Filter(c.Enabled, (*rules.Rule).AboutChange)
}

// recommended returns the recommended rules, with the same knowledge of resource types.
func (c Rules) recommended() *Rules {
	c.Preset = settings.Recommended
	c.Enabled = lists.Without(rules.All, func(r *rules.Rule) bool { return r.OnlyInAll })
	c.switchedOn = map[*rules.Rule]bool{}
	for _, r := range c.Enabled {
		// A fix must not lay a trap for a later edit either.
		c.switchedOn[r] = r.Option == rules.EveryReplacement
	}
	return &c
}

func (c Rules) hasAllRecommended() bool {
	return lists.All(rules.All, func(r *rules.Rule) bool { return r.OnlyInAll || c.has(r) })
}

func (c Rules) has(r *rules.Rule) bool { return slices.Contains(c.Enabled, r) }
