package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"

	"golang.org/x/sync/errgroup"

	"tflint-ruleset-lifecycle/internal/cli/forecast"
	"tflint-ruleset-lifecycle/internal/cli/report"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/inspect"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/repo"
	"tflint-ruleset-lifecycle/rules"
)

type checkCommand struct {
	New bool `long:"new" description:"Report only faults that the base does not have"`
	runOptions
	Fix        bool            `long:"fix" description:"Apply the fixes that are safe"`
	Format     report.Format   `short:"f" long:"format" value-name:"NAME" default:"default" default-mask:"-" description:"default, compact, json, checkstyle, junit, sarif, github or gitlab"`
	FailAt     report.Severity `long:"minimum-failure-severity" value-name:"LEVEL" default:"notice" description:"What gives exit status 2: error, warning or notice"`
	Force      bool            `long:"force" description:"Exit with 0 even when there are findings"`
	Strict     bool            `long:"strict" description:"Exit with 1 when something has changed and was not judged"`
	NoColor    bool            `long:"no-color" description:"Print no colours, even on a terminal"`
	MaxWorkers uint16          `long:"max-workers" value-name:"N" description:"Modules to check at once (default: one per CPU)"`
	Hook       bool            `long:"hook" description:"Check what the commit at hand touches, deleted files included"`
}

// checkRun is one run of the check command, or of forecast.
type checkRun struct {
	*checkCommand
	*opener
	// forecasts asks what the apply of each module would do.
	forecasts bool

	request  repo.Request
	selected repo.Selection
	excluded func(name string) bool
	// readByRoot has the folders that were read through a module which nothing calls.
	readByRoot map[string]bool

	// results has one for each selected module.
	results []checked
	report  report.Report
	notes   []string
	// bases has several when settings differ, or the paths lead into several repositories.
	bases []repo.Applied
}

// checked is what became of one module.
type checked struct {
	// Broken also has the errors of the local modules that it calls, and of rules that crashed.
	inspect.Outcome
	// err kept the module from being checked.
	err          error
	environments int
	unread       unreadCalls
	// review is set under --fix, for a module that loads.
	review   *inspect.Review
	foreseen forecast.Forecast
}

func (c *checkCommand) run(stdout, stderr io.Writer) (int, error) {
	if c.New && c.Base == repo.NoBase {
		return exitError, errors.New("--new needs a base to compare with, and --base is none")
	}
	opener, err := c.open(stderr)
	if err != nil {
		return exitError, err
	}
	defer opener.repo.Close()
	run := &checkRun{checkCommand: c, opener: opener}
	if err := run.judge(); err != nil {
		return exitError, err
	}
	whole := run.report
	output := report.Output{
		Stdout: stdout, Stderr: stderr, Color: !c.NoColor && wantsColor(stdout), Width: wrapWidth(stdout),
		Files: opener.repo.Files, Top: opener.repo.Top(),
	}
	if err := whole.Write(c.Format, output); err != nil {
		return exitError, err
	}
	// pre-commit shows all that this hook prints, at every commit.
	if !c.Hook || len(whole.Findings)+len(whole.Failures)+len(whole.Unjudged) > 0 {
		printLines(stderr, slices.Concat(run.notes, whole.UnjudgedLines(), []string{run.closingLine()})...)
	}
	return c.status(whole), nil
}

// judge fills in the results and the report.
func (r *checkRun) judge() error {
	if err := r.choose(); err != nil {
		return err
	}
	r.checkAll()
	if r.Fix {
		r.fixAll()
	}
	r.gather()
	r.account()
	return nil
}

func (r *checkRun) note(notes ...string) { r.notes = lists.AppendNew(r.notes, notes...) }

// choose finds the modules to check.
func (r *checkRun) choose() (err error) {
	if r.Hook {
		asSaved, err := r.repo.SeeAsHook(repo.Hook{Named: r.Args.Paths, Fixes: r.Fix})
		if err != nil {
			return err
		}
		// A fix to another text than the saved one would overwrite the user's edits.
		r.Fix = r.Fix && asSaved
	}
	if r.excluded, err = r.repo.Excluded(r.Exclude); err != nil {
		return err
	}
	r.request = repo.Request{Paths: r.paths(), Exclude: r.Exclude, Base: string(r.Base), VarFiles: r.namedVarFiles}
	if r.Hook {
		if r.request.Paths, r.request.Touched, err = r.inCommit(); err != nil {
			return err
		}
	}
	r.selected, err = r.repo.Select(r.request)
	for _, path := range r.selected.Empty {
		// A list of changed files may have any file in it. A folder is named on purpose.
		if info, failed := os.Stat(path); failed == nil && info.IsDir() && len(r.Args.Paths) > 0 && !r.Hook {
			return fmt.Errorf("there is no Terraform module at %s", path)
		}
		r.note("No Terraform module at " + path)
	}
	for _, unit := range r.selected.UnreadUnits {
		if unit.Err != nil {
			r.note("A Terragrunt unit was left out: " + unit.Err.Error())
		}
	}
	return err
}

// inCommit adds to the files that pre-commit names those that it cannot: the deleted ones, links, and those that a
// module may read. A Terraform file that is there and was not named is one that the user's own patterns leave out.
func (r *checkRun) inCommit() (folders, files []string, err error) {
	committed, err := r.repo.Committed()
	files = slices.DeleteFunc(committed, func(name string) bool {
		info, err := os.Lstat(name)
		return err == nil && info.Mode().IsRegular() && (config.IsModuleFile(name) || config.IsValuesFile(name))
	})
	for _, name := range r.Args.Paths {
		if info, err := os.Stat(name); err == nil && !info.IsDir() {
			files = append(files, name)
		} else {
			folders = append(folders, name)
		}
	}
	return folders, files, err
}

func (r *checkRun) workers() int { return cmp.Or(int(r.MaxWorkers), runtime.GOMAXPROCS(0)) }

// calledDepth is how many levels of calls are read from a module that a checked root has read whole. The root judges
// all of it as it is applied. Reading it all again from each module of a chain would cost the square of its length.
const calledDepth = 8

// checkAll takes first the modules that nothing calls.
func (r *checkRun) checkAll() {
	bar := newProgress(r.stderr, len(r.selected.Modules))
	defer bar.clear()
	r.results = make([]checked, len(r.selected.Modules))
	checkEach := func(called bool) {
		var group errgroup.Group
		group.SetLimit(r.workers())
		for at, module := range r.selected.Modules {
			if module.Called != called {
				continue
			}
			group.Go(func() error {
				defer bar.step()
				r.results[at] = r.check(module, nil)
				return nil
			})
		}
		// What goes wrong is in the results.
		_ = group.Wait()
	}
	checkEach(false)
	r.readByRoot = map[string]bool{}
	for _, result := range r.results {
		for _, dir := range result.Calls {
			r.readByRoot[dir] = true
		}
	}
	checkEach(true)
}

// check reads a module with some texts in place of the saved ones.
func (r *checkRun) check(module repo.Module, texts inspect.Texts) (done checked) {
	defer func() {
		if recover() != nil {
			r.crashed("reading "+module.Dir, debug.Stack())
			done = checked{err: inspect.Bug("it")}
		}
	}()
	prepared, err := r.prepare(module)
	if err != nil {
		return checked{err: err}
	}
	prepared.MarkOld = r.New
	prepared.Excluded = r.excluded
	prepared.Gate = true
	if module.Called && r.readByRoot[module.Dir] {
		prepared.Source.Depth = calledDepth
	}
	prepared = prepared.With(texts)
	result, err := prepared.Inspect()
	if err != nil {
		return checked{err: err}
	}
	done = checked{Outcome: result.Reduced(r.repo), environments: max(1, len(result.Environments)-1)}
	done.Broken = append(done.Broken, result.Crashes...)
	r.noteUnread(&done, result.Tree)
	if r.forecasts {
		done.foreseen = forecastOf(r.repo, result)
	}
	if r.Fix {
		done.review = prepared.Review(result)
	}
	return done
}

// gather adds the results to the report.
func (r *checkRun) gather() {
	var outcomes []inspect.Outcome
	for at, result := range r.results {
		r.report.Fail(r.selected.Modules[at].Dir, result.err)
		outcomes = append(outcomes, result.Outcome)
		r.note(result.Notes...)
	}
	// Last, so that a module that was checked itself is the one that is named.
	for at, result := range r.results {
		r.report.Fail(r.selected.Modules[at].Dir, result.Broken...)
	}
	for _, f := range inspect.Combine(outcomes) {
		r.add(f, false)
	}
	r.report.Sort()
}

func (r *checkRun) add(f findings.Finding, fixed bool) {
	r.report.Findings = append(r.report.Findings, report.NewFinding(f, rules.Named(f.Rule).Summary, fixed))
}
