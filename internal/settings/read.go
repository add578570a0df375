package settings

import (
	"cmp"
	"maps"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/project"
)

// Settings is what a file says that concerns this plugin. Other plugins and their rules are left out, and so is all
// that says where this one comes from.
type Settings struct {
	// Plugin has the plugin's own options. It is nil when the file has no block for the plugin.
	Plugin hcl.Attributes
	// Rules has the blocks of the plugin's rules, by full name.
	Rules             map[string]Rule
	DisabledByDefault bool
	// Only has the rules of --only. No file sets it.
	Only []string
	// CallModuleType is "" when the file does not set it.
	CallModuleType string
	IgnoredModules map[string]bool
	// VarFiles are named from the module. Each of Variables is "name=value".
	VarFiles, Variables []string
	PluginDir           string
}

// Rule is a rule block.
type Rule struct {
	Enabled bool `hcl:"enabled"`
	// Ignorable is tflint's own option, and none of the rule's.
	Ignorable *bool    `hcl:"ignorable"`
	Options   hcl.Body `hcl:",remain"`
}

// DecodeRule fills a struct from the options in a rule's block, if the file has one.
func (s Settings) DecodeRule(name string, into any) error {
	if options := s.Rules[name].Options; options != nil {
		if diags := gohcl.DecodeBody(options, nil, into); diags.HasErrors() {
			return diags
		}
	}
	return nil
}

// Unignorable returns the rules that no comment silences.
func (s Settings) Unignorable() map[string]bool {
	names := map[string]bool{}
	for name, rule := range s.Rules {
		names[name] = rule.Ignorable != nil && !*rule.Ignorable
	}
	return names
}

// The blocks of a file, with tflint's names. They have only the settings that are read here.
type (
	fileBlocks struct {
		Config  []unread   `hcl:"config,block"`
		Plugins []labelled `hcl:"plugin,block"`
		Rules   []labelled `hcl:"rule,block"`
		Others  hcl.Body   `hcl:",remain"`
	}
	unread struct {
		Body hcl.Body `hcl:",remain"`
	}
	labelled struct {
		Name string    `hcl:"name,label"`
		At   hcl.Range `hcl:"name,label_range"`
		Body hcl.Body  `hcl:",remain"`
	}
	configBlock struct {
		CallModuleType    *hcl.Attribute  `hcl:"call_module_type"`
		DisabledByDefault bool            `hcl:"disabled_by_default,optional"`
		IgnoreModule      map[string]bool `hcl:"ignore_module,optional"`
		VarFile           []string        `hcl:"varfile,optional"`
		Variables         []string        `hcl:"variables,optional"`
		PluginDir         string          `hcl:"plugin_dir,optional"`
		Others            hcl.Body        `hcl:",remain"`
	}
	pluginBlock struct {
		Enabled    bool           `hcl:"enabled"`
		Source     string         `hcl:"source,optional"`
		Version    string         `hcl:"version,optional"`
		Signature  string         `hcl:"signature,optional"`
		SigningKey string         `hcl:"signing_key,optional"`
		Options    hcl.Attributes `hcl:",remain"`
	}
)

// Read returns the file's settings. A mistake in them is an hcl.Diagnostics.
func (f File) Read() (Settings, error) {
	body, err := f.parse()
	if err != nil {
		return Settings{}, err
	}
	var blocks fileBlocks
	diags := decodeOwn(body, &blocks)
	read := Settings{Rules: map[string]Rule{}, IgnoredModules: map[string]bool{}}
	for _, block := range blocks.Config {
		var own configBlock
		diags = append(diags, decodeOwn(block.Body, &own)...)
		diags = append(diags, read.addConfig(own)...)
	}
	for _, block := range blocks.Plugins {
		diags = append(diags, word{block.Name, block.At}.misspells(project.Name)...)
		if block.Name == project.Name {
			var plugin pluginBlock
			diags = append(diags, gohcl.DecodeBody(block.Body, nil, &plugin)...)
			read.Plugin = hcl.Attributes{}
			maps.Copy(read.Plugin, plugin.Options)
		}
	}
	for _, block := range blocks.Rules {
		plugin, _, _ := strings.Cut(block.Name, "_")
		diags = append(diags, word{plugin, block.At}.misspells(project.Name)...)
		if plugin == project.Name {
			var rule Rule
			diags = append(diags, gohcl.DecodeBody(block.Body, nil, &rule)...)
			read.Rules[block.Name] = rule
		}
	}
	if diags.HasErrors() {
		return Settings{}, diags
	}
	if read.Plugin == nil && len(read.Rules) == 0 {
		// It was written with other plugins in mind, and would silently switch every rule of this one off.
		read.DisabledByDefault = false
	}
	if f.Inherited {
		// They are the inputs of the module beside the file, and of no other.
		read.VarFiles, read.Variables = nil, nil
	}
	return read, nil
}

func (s *Settings) addConfig(block configBlock) hcl.Diagnostics {
	s.DisabledByDefault = s.DisabledByDefault || block.DisabledByDefault
	s.VarFiles = append(s.VarFiles, block.VarFile...)
	s.Variables = append(s.Variables, block.Variables...)
	maps.Copy(s.IgnoredModules, block.IgnoreModule)
	s.PluginDir = cmp.Or(block.PluginDir, s.PluginDir)
	if block.CallModuleType == nil {
		return nil
	}
	if diags := gohcl.DecodeExpression(block.CallModuleType.Expr, nil, &s.CallModuleType); diags.HasErrors() {
		return diags
	}
	if _, known := CallTypes[s.CallModuleType]; !known {
		return hcl.Diagnostics{catalog.Mistake(block.CallModuleType.Expr.Range(), "Unknown call_module_type",
			`It can be "all", "local" or "none".`)}
	}
	return nil
}

// CallTypes has the values of call_module_type.
var CallTypes = map[string]config.CallType{"all": config.CallAll, "local": config.CallLocal, "none": config.CallNone}
