package host

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"slices"

	"github.com/terraform-linters/tflint-plugin-sdk/logger"
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/inspect"
	"tflint-ruleset-lifecycle/internal/repo"
	"tflint-ruleset-lifecycle/internal/settings"
)

// inspect returns what to show for the root module.
func (r *runner) inspect() ([]findings.Finding, error) {
	here, err := r.GetOriginalwd()
	if err != nil {
		return nil, err
	}
	repository, err := repo.Open(here)
	if err != nil {
		return nil, err
	}
	defer repository.Close()

	source := &Source{runner: r.Runner}
	if root, err := source.Root(); err != nil || len(root) == 0 {
		// Without a file, tflint does not say which folder it is in.
		return nil, err
	}
	read := r.settings()
	module := inspect.Module{
		Repo: repository, Rules: r.rules, EnvironmentsOf: r.environmentsFrom(source),
		Source:      config.Source{Files: repository.Files, Loaded: source, Ignored: read.IgnoredModules},
		Unignorable: read.Unignorable(),
		Crashed: func(rule string, stack []byte) {
			logger.Error("a rule failed", "rule", rule, "stack", string(stack))
		},
	}
	// tflint leaves remote modules out by default only because they may not be installed.
	if read.CallModuleType != "" && settings.CallTypes[read.CallModuleType] != config.CallAll {
		module.Source.Files.Packages = nil
	}
	result, err := module.Inspect()
	if err != nil {
		return nil, err
	}
	// tflint gives one settings file to every module.
	everyModule := func(repo.Module) bool { return true }
	naming := repo.Naming{File: r.set.settingsFile, Environments: r.rules.Environments, Serves: everyModule}
	if err := repository.Verify(naming, result.Tree.Dir); err != nil {
		return nil, err
	}
	for _, note := range result.Notes {
		logger.Info(note)
	}
	if r.set.global.Fix {
		r.withholdUnsafeFixes(module, result)
	}
	return findings.Shown(result.Findings), errors.Join(result.Crashes...)
}

// environmentsFrom returns the environments of a revision, given tflint's values. It must see the current one first.
func (r *runner) environmentsFrom(source *Source) func(*config.Tree) ([]repo.Environment, error) {
	var current *config.Tree
	var given repo.Given
	return func(tree *config.Tree) ([]repo.Environment, error) {
		if current == nil {
			current, given = tree, repo.FromFlags(tree, source.Variables)
			given.Named = r.rules.Environments
		}
		all, err := repo.Environments(tree, given)
		if err != nil || !all[0].Bare {
			return all, err
		}
		flags := given.Flags(slices.Collect(maps.Keys(current.Root.Variables)))
		if !slices.ContainsFunc(slices.Collect(maps.Values(flags)), cty.Value.IsKnown) {
			return all, nil
		}
		// Whoever passes values has chosen an environment. Laid over another's files, they would make one that never
		// runs.
		all[0].Bare = false
		hasOwnFiles := func(e repo.Environment) bool { return e.Name != "" && !e.OnlyWorkspace }
		return slices.DeleteFunc(all, hasOwnFiles), nil
	}
}

// settings reads the settings file itself, for what tflint does not tell a plugin: ignore_module and ignorable. If no
// option gives the file away, it is the one that tflint finds by itself, provided that this has the same empty block.
func (r *runner) settings() settings.Settings {
	read, err := settings.Find(cmp.Or(r.set.settingsFile, os.Getenv("TFLINT_CONFIG_FILE")), ".", 0).Read()
	if isAnother := r.set.settingsFile == "" && len(read.Plugin) > 0; err != nil || isAnother {
		return settings.Settings{}
	}
	return read
}
