package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"sync"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/inspect"
	"tflint-ruleset-lifecycle/internal/memo"
	"tflint-ruleset-lifecycle/internal/repo"
	"tflint-ruleset-lifecycle/internal/settings"
	"tflint-ruleset-lifecycle/project"
	"tflint-ruleset-lifecycle/rules"
)

// opener prepares modules for inspection. It reads each settings file once, and is safe for concurrent use.
type opener struct {
	moduleOptions
	repo   *repo.Repo
	stderr io.Writer

	mutex  sync.Mutex
	byFile map[settings.File]configured
}

// configured is one settings file, with the flags laid over it.
type configured struct {
	settings.Settings
	linter *inspect.Rules
	calls  config.CallType
	err    error
	// verify says what in the file names nothing.
	verify func() error
}

// open starts a run. Close its repo when done.
func (o moduleOptions) open(stderr io.Writer) (*opener, error) {
	for _, name := range o.VarFiles {
		if _, err := os.Stat(name); err != nil {
			return nil, err
		}
	}
	// A mistake in the flags is no fault of any module.
	if err := o.configure(settings.File{}).err; err != nil {
		return nil, err
	}
	repository, err := repo.Open("")
	if err == nil && o.Fetch {
		err = repository.Fetch()
	}
	return &opener{moduleOptions: o, repo: repository, stderr: stderr}, err
}

func (o moduleOptions) configure(file settings.File) (c configured) {
	if c.Settings, c.err = file.Read(); c.err != nil {
		return c
	}
	if c.linter, c.err = o.linter(c.Settings); c.err == nil {
		c.linter.Base = cmp.Or(string(o.Base), c.linter.Base)
		c.calls = settings.CallTypes[cmp.Or(o.CallModuleType, c.CallModuleType, "all")]
	}
	return c
}

func (o moduleOptions) linter(read settings.Settings) (*inspect.Rules, error) {
	read.Only = o.Only
	blocks := map[string]settings.Rule{}
	maps.Copy(blocks, read.Rules)
	read.Rules = blocks
	for _, name := range slices.Concat(o.EnableRules, o.DisableRules) {
		block := blocks[name]
		block.Enabled = !slices.Contains(o.DisableRules, name)
		blocks[name] = block
	}
	for _, name := range slices.Concat(o.Only, slices.Sorted(maps.Keys(blocks))) {
		if rules.Named(name) == nil {
			//nolint:staticcheck // tflint's words.
			return nil, fmt.Errorf("Rule not found: %s. The command %q lists the rules",
				name, project.Binary+" explain")
		}
	}
	chosen, err := inspect.ChooseRules(read)
	if err != nil {
		return nil, err
	}
	return chosen.WithSwitches(read.DecodeRule)
}

func (o *opener) settingsOf(module repo.Module) configured {
	file := o.fileOf(module)
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return memo.Get(&o.byFile, file, func() configured {
		read := o.configure(file)
		read.verify = sync.OnceValue(func() error {
			serves := func(other repo.Module) bool { return o.fileOf(other).Path == file.Path }
			return o.repo.Verify(repo.Naming{
				File: file.Path, Environments: read.linter.Environments, Variables: read.Variables, Serves: serves,
			}, module.Dir)
		})
		if read.err != nil && o.repo.Files.Withholds(file.Path) {
			read.err = fmt.Errorf("%s has a mistake, which is not quoted: it links to a file that git does not track",
				file.Path)
		}
		return read
	})
}

func (o moduleOptions) fileOf(module repo.Module) settings.File {
	return settings.Find(o.Config, module.Dir, module.Depth)
}

// namedVarFiles returns the tfvars files that a module's settings name.
func (o *opener) namedVarFiles(module repo.Module) []string {
	read := o.settingsOf(module)
	if read.err != nil {
		return nil
	}
	return slices.Concat(append(slices.Collect(maps.Values(read.linter.Environments)), read.VarFiles)...)
}

func (o *opener) prepare(module repo.Module) (inspect.Module, error) {
	return o.prepareWith(module, o.repo.Units(module.Dir))
}

// prepareWith takes the files of the Terragrunt units that may apply the module.
func (o *opener) prepareWith(module repo.Module, units []string) (inspect.Module, error) {
	read := o.settingsOf(module)
	if read.err != nil {
		return inspect.Module{}, read.err
	}
	if err := read.verify(); err != nil {
		return inspect.Module{}, err
	}
	given := repo.Given{
		VarFiles: o.VarFiles, SettingsVarFiles: read.VarFiles, Variables: read.Variables,
		Named: read.linter.Environments, Units: units,
	}
	return inspect.Module{
		Repo: o.repo, Rules: read.linter,
		Source: config.Source{
			Files: o.repo.Fetching(), Dir: module.Dir, Ignored: read.IgnoredModules, Calls: read.calls,
		},
		EnvironmentsOf: func(tree *config.Tree) ([]repo.Environment, error) { return repo.Environments(tree, given) },
		Called:         module.Called, FromHere: true, NoteLimits: true, Crashed: o.crashed,
		Unignorable: read.Unignorable(), Neighbour: o.prepareWith,
	}, nil
}

func (o *opener) crashed(rule string, stack []byte) {
	if os.Getenv("TFLINT_LOG") != "" {
		fmt.Fprintf(o.stderr, "%s failed:\n%s\n", rule, stack)
	}
}
