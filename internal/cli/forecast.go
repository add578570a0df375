package cli

import (
	"errors"
	"io"
	"path/filepath"

	"github.com/hashicorp/hcl/v2"

	"tflint-ruleset-lifecycle/internal/cli/forecast"
	"tflint-ruleset-lifecycle/internal/inspect"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/repo"
)

type forecastCommand struct {
	runOptions
	Format string `short:"f" long:"format" default:"text" choice:"text" choice:"markdown" choice:"json" description:"Output format"`
}

// run is a run of check --new that also keeps the plans, and whose findings do not fail it.
func (c *forecastCommand) run(stdout, stderr io.Writer) (int, error) {
	if c.Base == repo.NoBase {
		return exitError, errors.New("a forecast needs a base to compare with, and --base is none")
	}
	opener, err := c.open(stderr)
	if err != nil {
		return exitError, err
	}
	defer opener.repo.Close()
	run := &checkRun{checkCommand: &checkCommand{New: true, runOptions: c.runOptions}, opener: opener, forecasts: true}
	if err := run.judge(); err != nil {
		return exitError, err
	}
	if len(run.bases)+len(run.report.Failures) == 0 {
		return exitError, errors.New(
			`a forecast needs a git commit to compare with, and there is none, or the settings have base = "none"`)
	}
	foreseen := forecast.Forecast{Report: run.report}
	for _, result := range run.results {
		foreseen.Changes = append(foreseen.Changes, result.foreseen.Changes...)
		foreseen.Links = append(foreseen.Links, result.foreseen.Links...)
	}
	writers := map[string]func() string{"text": foreseen.Text, "markdown": foreseen.Markdown, "json": foreseen.JSON}
	if _, err := io.WriteString(stdout, writers[c.Format]()); err != nil {
		return exitError, err
	}
	for _, failure := range foreseen.Report.Failures {
		run.note(failure.String())
	}
	printLines(stderr, run.notes...)
	if len(foreseen.Report.Failures) > 0 {
		return exitError, nil
	}
	return exitClean, nil
}

// forecastOf returns what the applies of one module would do.
func forecastOf(repository *repo.Repo, result inspect.Result) (foreseen forecast.Forecast) {
	name := func(path string) string { return filepath.ToSlash(repository.Name(path)) }
	for _, apply := range lists.Filter(result.Applies, inspect.Apply.IsReal) {
		source := forecast.Source{
			Module: name(result.Tree.Dir), Environment: apply.Environment.Name, Plans: apply.Plans(),
			Place: func(at hcl.Range) (string, int) {
				at = apply.Saved(at)
				return name(at.Filename), at.Start.Line
			},
		}
		foreseen.Changes = append(foreseen.Changes, source.Changes()...)
		if own := apply.Links(); own != nil && source.Plans != nil {
			foreseen.Links = append(foreseen.Links, source.Links(own)...)
		}
	}
	return foreseen
}
