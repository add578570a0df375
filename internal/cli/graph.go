package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"tflint-ruleset-lifecycle/internal/cli/diagram"
	"tflint-ruleset-lifecycle/internal/cli/report"
	"tflint-ruleset-lifecycle/internal/findings"
)

type graphCommand struct {
	Format  string `short:"f" long:"format" default:"mermaid" choice:"mermaid" choice:"dot" description:"Output format"`
	Changed bool   `long:"changed" description:"Draw only what has changed since the base"`
	moduleOptions

	Args struct {
		Dir string `positional-arg-name:"DIR" description:"The root module (default: the current folder)"`
	} `positional-args:"yes"`
}

func (c *graphCommand) run(stdout, stderr io.Writer) (int, error) {
	dir := cmp.Or(c.Args.Dir, ".")
	opener, err := c.open(stderr)
	if err != nil {
		return exitError, err
	}
	defer opener.repo.Close()
	module, err := opener.prepare(opener.repo.At(dir))
	if err != nil {
		return exitError, err
	}
	result, err := module.Inspect()
	if err != nil {
		return exitError, err
	}
	if failed := slices.Concat(opener.repo.FailedFetches(), result.Crashes); len(failed) > 0 {
		return exitError, failed[0]
	}
	if len(result.Tree.Root.Blocks) == 0 {
		return exitError, fmt.Errorf("no Terraform module at %s", dir)
	}
	if c.Changed && result.Base == nil {
		return exitError, errors.New("--changed needs a git commit to compare with, and there is no base")
	}

	_, plain := result.Applies[0].Models()
	picture := diagram.New(plain, findings.Shown(result.Findings))
	nothing := "Nothing in %s holds a resource of a type that this plugin knows"
	if c.Changed {
		nothing = "No resource in %s has changed since the base"
		picture.DrawChanges(result.Applies)
	} else {
		picture.DrawHolds(result.Applies)
	}

	notes := slices.Concat(result.Notes, report.Judged{Unjudged: result.Unjudged}.UnjudgedLines())
	for _, call := range unreadIn(result.Tree) {
		notes = append(notes, fmt.Sprintf("%s could not be read, and is left out: %s", call.Address(), call.Unread))
	}
	if picture.Empty() && (!c.Changed || len(result.Unjudged) == 0) {
		notes = append(notes, fmt.Sprintf(nothing, dir))
	}
	printLines(stderr, notes...)
	write := picture.Mermaid
	if c.Format == "dot" {
		write = picture.DOT
	}
	_, err = io.WriteString(stdout, write())
	return exitClean, err
}
