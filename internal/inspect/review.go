package inspect

import (
	"maps"
	"slices"
	"sync"

	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/repo"
)

// Review is what a Fixer needs to know of an inspected module. It holds no syntax tree, and names each file by its one
// name.
type Review struct {
	// Findings are those of the result, in the same order.
	Findings []findings.Finding

	module Module
	files  map[string]bool
	// sources has the text of each file that a fix edits, unless it belongs to a module that init has installed.
	sources  Texts
	troubles func() troubles
}

// Review reduces a result of this module.
func (m Module) Review(result Result) *Review {
	r := &Review{Findings: result.Reduced(m.Repo).Findings, module: m, files: map[string]bool{}, sources: Texts{}}
	owned := Texts{}
	for _, tree := range repo.Trees(result.Tree, result.Environments) {
		for _, module := range tree.Modules {
			for name, file := range module.Files {
				if module.Owned() {
					owned[name] = file.Bytes
				}
			}
		}
	}
	for name := range owned {
		r.files[m.Repo.Name(name)] = true
	}
	for at := range r.Findings {
		f := &r.Findings[at]
		f.Fix = slices.Clone(f.Fix)
		for n, edit := range f.Fix {
			name := m.Repo.Name(edit.At.Filename)
			f.Fix[n].At.Filename = name
			r.sources[name] = owned[edit.At.Filename]
		}
	}
	r.troubles = sync.OnceValue(m.recommendedTroubles)
	if result.byEnvironment != nil && m.Rules.hasAllRecommended() {
		known := troublesIn(result)
		r.troubles = func() troubles { return known }
	}
	return r
}

// ReviewWith inspects the module with some texts in place of the saved ones. It returns nil if that does not load.
func (m Module) ReviewWith(texts Texts) *Review {
	m = m.With(texts)
	result, err := m.Inspect()
	if err != nil {
		return nil
	}
	return m.Review(result)
}

// Concerning returns those of some texts that the module reads. The others make no difference to it.
func (r *Review) Concerning(texts Texts) Texts {
	texts = maps.Clone(texts)
	maps.DeleteFunc(texts, func(name string, _ []byte) bool { return !r.files[name] })
	return texts
}

// isWorseThan compares a module with itself before some fixes, which may have added dependencies in some files.
func (r *Review) isWorseThan(before *Review, rewired []string) bool {
	if r == before {
		return false
	}
	if r.troubles().exceed(before.troubles()) {
		return true
	}
	if !slices.ContainsFunc(rewired, func(name string) bool { return r.files[name] }) {
		return false
	}
	cycles := r.module.cycles(rewired)
	return len(cycles) > 0 && cycles.exceed(before.module.cycles(rewired))
}
