package inspect

// A module is seen several times in one run: by itself, with its defaults, and through each caller, with that caller's
// values. Say that modules/pool indexes node[1], and its size defaults to 1. By itself it shows a warning, since nobody
// may be using the defaults. If a caller leaves size alone, the same fault is an error; if every caller sets size = 2,
// it is none. Only the whole run can tell, so each module's findings are kept, marked with what they rest on, and
// Combine settles them at the end.

import (
	"path/filepath"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/memo"
	"tflint-ruleset-lifecycle/internal/repo"
)

// Reduced returns the outcome with each file under its one name, as Combine needs it.
func (result Result) Reduced(r *repo.Repo) Outcome {
	outcome := result.Outcome
	outcome.Findings = slices.Clone(result.Findings)
	outcome.hasOwnValues = result.Environments[0].Bare
	for _, folder := range result.Tree.Folders()[1:] {
		outcome.Calls = append(outcome.Calls, r.Name(result.Tree.Path(folder.Dir)))
	}
	// Each name costs a system call for each folder in it, and findings repeat the same few.
	var names map[string]string
	resolve := func(name string) string { return memo.Get(&names, name, func() string { return r.Name(name) }) }
	for at := range outcome.Findings {
		f := &outcome.Findings[at]
		// A file that is linked into several modules has its faults once, where it really is.
		if filepath.Dir(f.Text.Filename) == f.Fault.Dir {
			f.Fault.Dir = filepath.Dir(resolve(f.Text.Filename))
		}
		f.Fault.Dir = resolve(f.Fault.Dir)
		f.MovePlaces(func(at hcl.Range) hcl.Range {
			at.Filename = resolve(at.Filename)
			return at
		})
	}
	return outcome
}

// Combine returns the findings to show for many modules, each fault once.
func Combine(outcomes []Outcome) []findings.Finding {
	run := surveyOf(outcomes)
	var all []findings.Finding
	for _, outcome := range outcomes {
		for _, f := range outcome.Findings {
			used, called := run.used[f.Root]
			// Whether a change wedges rests on the inputs, flags and moved blocks of whoever applies it.
			isLeftToCallers := f.AboutChange() && f.ByDefaults && called
			// Every caller has replaced the defaults on which it rests.
			isReplaced := f.NeedsDefaults() && used && !run.met[f.Fault] && !run.certainAt[f.Text]
			if isLeftToCallers || isReplaced {
				continue
			}
			// A caller has the same error, or no caller was there to be asked.
			unjudged := !called && !outcome.hasOwnValues
			if f.Lowered && (run.certain[sortOf(f)] || run.certainAt[f.Text] || unjudged) {
				f.Lowered = false
				f.Severity = findings.Error
			}
			// Only its callers know that a module whose folder was renamed is not new.
			if severity, had := run.old[sortOf(f)]; had && f.InNewModule && f.Via == "" && severity >= f.Severity {
				f.Old = true
			}
			all = append(all, f)
		}
	}
	return findings.Shown(findings.Merge(all))
}

// sort tells a hazard from the change that sets it off.
type sort struct {
	fault  findings.Fault
	change bool
}

func sortOf(f findings.Finding) sort { return sort{f.Fault, f.AboutChange()} }

// survey is what only the whole run can tell.
type survey struct {
	// used has each module that is called, and is true if a caller is no example. Otherwise its users are out of sight.
	used map[string]bool
	// met has the faults that come about with inputs which somebody gives.
	met map[findings.Fault]bool
	// certain has the errors, and old the severities in the base.
	certain map[sort]bool
	old     map[sort]findings.Severity
	// certainAt has the places that have an error, and are only mentioned in the finding on another.
	certainAt map[hcl.Range]bool
}

func surveyOf(outcomes []Outcome) survey {
	s := survey{
		used: map[string]bool{}, met: map[findings.Fault]bool{},
		certain: map[sort]bool{}, old: map[sort]findings.Severity{}, certainAt: map[hcl.Range]bool{},
	}
	for _, outcome := range outcomes {
		for _, dir := range outcome.Calls {
			s.used[dir] = s.used[dir] || !outcome.onlyShows
		}
		for _, f := range outcome.Findings {
			s.met[f.Fault] = s.met[f.Fault] || !f.WithOtherInput && !f.NeedsDefaults()
			s.certain[sortOf(f)] = s.certain[sortOf(f)] || f.Severity == findings.Error
			if f.Old {
				s.old[sortOf(f)] = max(s.old[sortOf(f)], f.Severity)
			}
			for _, related := range f.Related {
				if related.Role == findings.FailsAlike && f.Severity == findings.Error {
					s.certainAt[related.At] = true
				}
			}
		}
	}
	return s
}
