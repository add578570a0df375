package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tflint-ruleset-lifecycle/docs"
	"tflint-ruleset-lifecycle/internal/cli/explain"
	"tflint-ruleset-lifecycle/internal/repo"
	"tflint-ruleset-lifecycle/project"
	"tflint-ruleset-lifecycle/rules"
)

type explainCommand struct {
	Config   string   `short:"c" long:"config" value-name:"FILE" env:"TFLINT_CONFIG_FILE" unquote:"false" description:"The settings to use (default: the nearest .tflint.hcl)"`
	Base     revision `long:"base" value-name:"REV" unquote:"false" description:"The git revision that was applied before the failure, auto or none (default: auto)"`
	VarFiles []string `long:"var-file" value-name:"FILE" unquote:"false" description:"The inputs of the run that failed; may be repeated"`

	Args struct {
		Words []string `positional-arg-name:"RULE|ERROR" description:"A rule's name, an error, or - to read a log from stdin. None reads a log that is piped in, or lists the rules"`
	} `positional-args:"yes"`
}

// maxLogBytes is the longest log that is read.
const maxLogBytes = 16 << 20

func (c *explainCommand) run(stdout, stderr io.Writer) (int, error) {
	const prefix = project.Name + "_"
	asked := strings.TrimSpace(strings.Join(c.Args.Words, " "))
	if rule := prefix + strings.TrimPrefix(asked, prefix); slices.Contains(rules.Names(), rule) {
		page, err := docs.RulePage(rule)
		if err == nil {
			_, err = io.WriteString(stdout, page)
		}
		return exitClean, err
	}
	log := asked
	if asked == "-" || asked == "" && !term.IsTerminal(int(os.Stdin.Fd())) {
		var err error
		if log, err = readLog(os.Stdin); err != nil {
			return exitError, err
		}
	}
	if log == "" && asked == "" {
		_, err := io.WriteString(stdout, strings.Join(rules.Names(), "\n")+"\n")
		return exitClean, err
	}

	explanation, err := c.explain(log, stderr)
	switch {
	case err != nil:
		return exitError, err
	case !explanation.KnowsAny() && log == asked && len(strings.Fields(asked)) == 1:
		return exitError, fmt.Errorf("there is no rule %q, and that is not a known error. The rules are: %s",
			asked, strings.Join(rules.Names(), ", "))
	case explanation.IsEmpty():
		return exitError, errors.New("the log has no error, and no delete that hangs. " +
			"The engines print errors on stderr: add 2>&1")
	}
	if _, err := io.WriteString(stdout, explanation.Text(wrapWidth(stdout))); err != nil || !explanation.KnowsAny() {
		return exitError, err
	}
	return exitClean, nil
}

// readLog reads UTF-8, or the UTF-16 that PowerShell saves.
func readLog(from io.Reader) (string, error) {
	decoded := transform.NewReader(from, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	text, err := io.ReadAll(io.LimitReader(decoded, maxLogBytes+1))
	if len(text) > maxLogBytes {
		return "", fmt.Errorf("the log is longer than %d MiB. Give its end, as with tail -n 5000", maxLogBytes>>20)
	}
	return string(text), err
}

func (c *explainCommand) explain(log string, stderr io.Writer) (explain.Explanation, error) {
	opener, err := moduleOptions{Config: c.Config, Base: c.Base, VarFiles: c.VarFiles}.open(stderr)
	if err != nil {
		return explain.Explanation{}, err
	}
	defer opener.repo.Close()
	if c.Base != "" {
		if _, err := opener.repo.Base(string(c.Base), "."); err != nil {
			return explain.Explanation{}, err
		}
	}
	return explain.Log(log, opener.configurations), nil
}

// configurations returns the root modules at and below the current folder, in each environment. What
// cannot be read is left out with a note, since the log alone still gives a way out.
func (o *opener) configurations() (all []explain.Configuration) {
	leftOut := func(dir string, err error) {
		printLines(o.stderr, fmt.Sprintf("The source in %s was left out: %v", dir, err))
	}
	selected, err := o.repo.Select(repo.Request{Paths: []string{"."}, Base: repo.NoBase, VarFiles: o.namedVarFiles})
	if err != nil {
		leftOut(".", err)
	}
	for _, module := range selected.Modules {
		found, err := o.configurationsOf(module)
		if err != nil {
			leftOut(module.Dir, err)
		}
		all = append(all, found...)
	}
	return all
}

func (o *opener) configurationsOf(module repo.Module) ([]explain.Configuration, error) {
	if module.Called && len(o.repo.Units(module.Dir)) == 0 && module.Dir != "." {
		return nil, nil
	}
	prepared, err := o.prepare(module)
	if err != nil {
		return nil, err
	}
	result, err := prepared.AfterFailure()
	var all []explain.Configuration
	for _, apply := range result.Applies {
		if apply.Environment.Bare && len(result.Applies) > 1 {
			continue
		}
		one := explain.Configuration{Apply: apply, Dir: module.Dir}
		if unit := apply.Environment.Unit; unit != "" {
			one.Dir = filepath.Dir(o.repo.Name(unit))
		}
		if result.Base != nil {
			one.Applied = result.Base.Applied
		}
		all = append(all, one)
	}
	return all, err
}
