package remote

// The user's engine knows their registries and credentials, so it does the download: it is run on a stub that holds
// nothing but one module block. It goes on to load the module and to download its children, and that often fails: the
// stub sets no variable and passes no provider, and required_version may ask for another engine. None of it matters
// here. Both engines print
//
//	- m in .terraform/modules/m/modules/vpc
//
// once the package is whole, and that line, not the exit status, says that the download worked. The children are asked
// for one by one when the module is read, so each is in the cache once, and is pinned or not by itself.

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/interrupt"
	"tflint-ruleset-lifecycle/internal/repo/git"
)

// Engine is the program that downloads.
type Engine string

// FindEngine returns tofu, or else terraform.
func FindEngine() (Engine, error) {
	for _, name := range []string{"tofu", "terraform"} {
		if program, err := exec.LookPath(name); err == nil {
			return Engine(program), nil
		}
	}
	return "", errors.New("--fetch needs tofu or terraform on PATH, and there is neither")
}

// download is a package that an engine has just put in a stub's folder.
type download struct {
	// dir has what was downloaded, and inside leads from there to the package.
	stub, dir, inside string
	pinned            bool
}

// Fetch returns a package, and downloads it unless it is pinned and in the cache. Its Subdir is not set. An error holds
// no credentials.
func (c Cache) Fetch(engine Engine, source, version string) (config.Package, error) {
	address := Parse(source)
	if kept, err := c.Find(address, version); err == nil && kept.Pinned {
		return kept, nil
	}
	entry := filepath.Join(c.dir, address.Key(version))
	if err := c.prepare(entry); err != nil {
		return config.Package{}, err
	}
	// The stub, and git's settings in the clone, hold the source with its credentials.
	stub, remove, err := interrupt.TempDir(entry)
	if err != nil {
		return config.Package{}, err
	}
	defer remove()
	got, err := engine.get(stub, source, version)
	if err != nil {
		return config.Package{}, errors.New(address.redact(err.Error()))
	}
	return c.keep(entry, got)
}

// stubText escapes the source and the version, so that neither can be read as code.
func stubText(source, version string) []byte {
	file := hclwrite.NewEmptyFile()
	call := file.Body().AppendNewBlock("module", []string{"m"}).Body()
	call.SetAttributeValue("source", cty.StringVal(source))
	if version != "" {
		call.SetAttributeValue("version", cty.StringVal(version))
	}
	return file.Bytes()
}

// patience is how long one download may take.
const patience = 10 * time.Minute

var installedLine = regexp.MustCompile(`(?m)^- m in .*?\.terraform[/\\]modules[/\\]m\b[/\\]?(.*?)\r?$`)

func (e Engine) get(stub, source, version string) (download, error) {
	if err := os.WriteFile(filepath.Join(stub, "main.tf"), stubText(source, version), 0o600); err != nil {
		return download{}, err
	}
	limited, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	// It starts in the user's folder, where a version manager finds which engine to run.
	command := exec.CommandContext(limited, string(e), "-chdir="+stub, "get", "-no-color")
	command.Env = environment()
	command.WaitDelay = time.Second
	stdout, stderr, err := interrupt.Output(command)
	installed := installedLine.FindStringSubmatch(stdout)
	switch name := filepath.Base(string(e)); {
	case installed != nil:
		return examine(stub, filepath.ToSlash(installed[1]), Parse(source), version)
	case limited.Err() != nil:
		return download{}, fmt.Errorf("%s get did not finish in %v", name, patience)
	case stderr != "":
		return download{}, fmt.Errorf("%s get says: %s", name, inOneLine(stderr))
	case err != nil:
		return download{}, fmt.Errorf("%s get: %w", name, err)
	default:
		return download{}, fmt.Errorf("%s get installed nothing", name)
	}
}

// examine takes the folder of the module within the download, and leaves the download with no trace of its source.
func examine(stub, module string, address Address, version string) (download, error) {
	got := download{stub: stub, dir: filepath.Join(stub, ".terraform", "modules", "m")}
	got.inside = strings.TrimSuffix(strings.TrimSuffix(module, address.Subdir), "/")
	_, isExact := config.ExactVersion(version)
	got.pinned = isExact || address.fixesContent()
	if info, err := os.Lstat(got.dir); err != nil || !info.IsDir() {
		// For a folder on this machine the engine only makes a link, and what that leads to is left alone.
		return got, err
	}
	if address.IsGit() {
		clone := git.Open(got.dir)
		got.pinned = clone.Pinned(address.Ref()) != ""
		clone.Close()
	}
	return got, os.RemoveAll(filepath.Join(got.dir, ".git"))
}

// ownVariables open the names of those that would move the download, or give the stub the user's flags and values.
var ownVariables = []string{"TF_DATA_DIR=", "TF_CLI_ARGS", "TF_VAR_", "TF_WORKSPACE=", "TF_LOG"}

func environment() []string {
	inherited := slices.DeleteFunc(git.Environ(), func(variable string) bool {
		return slices.ContainsFunc(ownVariables, func(prefix string) bool { return strings.HasPrefix(variable, prefix) })
	})
	// Several downloads run at once, and nobody could tell which of them asks for a password.
	return append(inherited, "GIT_TERMINAL_PROMPT=0", "CHECKPOINT_DISABLE=1")
}

// aboutTheStub matches what an engine's error quotes of the stub, which the user has never seen.
var aboutTheStub = regexp.MustCompile(`(?m)^ +(on main\.tf line \d+|\d+: ).*$| "m" \((from )?main\.tf:\d+\)`)

var heading = regexp.MustCompile(`(?m)^Error: (.*?)\r?$`)

func inOneLine(said string) string {
	said = aboutTheStub.ReplaceAllString(said, "")
	return strings.Join(strings.Fields(heading.ReplaceAllString(said, "$1.")), " ")
}
