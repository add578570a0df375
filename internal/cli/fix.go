package cli

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"slices"
	"sync"

	"github.com/natefinch/atomic"

	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/inspect"
	"tflint-ruleset-lifecycle/internal/interrupt"
	"tflint-ruleset-lifecycle/internal/phrase"
	"tflint-ruleset-lifecycle/internal/repo"
)

// fixAll makes the safe fixes, adds their findings to the report, and leaves the results for what is then left.
func (r *checkRun) fixAll() {
	checks := &checkMemo{run: r, byDir: map[string][]earlierCheck{}}
	for at, module := range r.selected.Modules {
		checks.byDir[module.Dir] = []earlierCheck{{checked: r.results[at]}}
	}
	writable := r.repo.Writable(r.paths())
	fixer := inspect.Fixer{
		Repo: r.repo,
		Review: func(module repo.Module, texts inspect.Texts) *inspect.Review {
			return checks.of(module, texts).review
		},
		MayWrite: func(name string) bool { return writable(name) && !r.excluded(name) },
		Workers:  r.workers(),
	}
	repair := fixer.RepairAll(slices.Concat(r.repo.CalleesFirst(r.selected.Modules)...))
	r.noteUnmade(repair.Unsafe,
		"it would bring a new finding or a dependency cycle, here or in a module that uses the file")
	r.noteUnmade(repair.Barred, "it lies in a file that is outside the work tree, excluded or installed")

	if err := replaceAll(repair.Texts); err != nil {
		r.report.Fail(".", fmt.Errorf("cannot write a fix: %w", err))
		// Some files may have been replaced.
		r.checkAll()
		return
	}
	for _, f := range repair.Fixed {
		r.add(*f, true)
	}
	for at, module := range r.selected.Modules {
		r.results[at] = checks.of(module, repair.Texts)
	}
}

func (r *checkRun) noteUnmade(unmade []*findings.Finding, why string) {
	for _, f := range unmade {
		r.note(fmt.Sprintf("The fix for %s was not made: %s.", phrase.Line(f.At), why))
	}
}

// checkMemo checks a module once for each text of its files. The run's first check then serves as the state before the
// fixes, and the trial that approved them as the state after.
type checkMemo struct {
	run   *checkRun
	mutex sync.Mutex
	byDir map[string][]earlierCheck
}

type earlierCheck struct {
	checked
	texts inspect.Texts
}

func (m *checkMemo) of(module repo.Module, texts inspect.Texts) checked {
	m.mutex.Lock()
	earlier := m.byDir[module.Dir]
	m.mutex.Unlock()
	for _, check := range earlier {
		if check.holdsFor(texts) {
			return check.checked
		}
	}
	result := m.run.check(module, texts)
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.byDir[module.Dir] = append(m.byDir[module.Dir], earlierCheck{result, texts})
	return result
}

func (c earlierCheck) holdsFor(texts inspect.Texts) bool {
	if c.review == nil {
		// No fix mends a module that does not load as it is saved.
		return len(c.texts) == 0
	}
	return maps.EqualFunc(c.review.Concerning(c.texts), c.review.Concerning(texts), bytes.Equal)
}

// replaceAll takes names with no links in them, so that a link stays one. It changes no file if one is read-only.
func replaceAll(texts inspect.Texts) error {
	names := slices.Sorted(maps.Keys(texts))
	for _, name := range names {
		file, err := os.OpenFile(name, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		file.Close()
	}
	return interrupt.Shield(func() error {
		for _, name := range names {
			if err := atomic.WriteFile(name, bytes.NewReader(texts[name])); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
		return nil
	})
}
