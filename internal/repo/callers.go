package repo

import (
	"maps"
	"path"
	"slices"
)

// withCallers returns the seeds and each module that leads to one of them.
func (s *selector) withCallers(seeds []string) []string {
	all := distinct(seeds)
	reached := map[string]bool{}
	for _, place := range all {
		reached[place] = true
	}
	for next := 0; next < len(all); next++ {
		for _, caller := range s.candidates(all[next]) {
			// Only the others are parsed, so that checking a whole tree parses little here.
			if !reached[caller] && s.calls(caller, all[next]) {
				reached[caller] = true
				all = append(all, caller)
			}
		}
	}
	return all
}

func (s *selector) isCalled(dir string) bool {
	callsIt := func(caller string) bool { return caller != dir && s.calls(caller, dir) }
	return slices.ContainsFunc(s.candidates(dir), callsIt)
}

// candidates returns the modules that seem to call the one in a folder.
func (s *selector) candidates(dir string) []string {
	x := s.index(s.top(dir))
	found := x.uses().callersOf(dir)
	for place := dir; place != x.top; place = path.Dir(place) {
		if isHidden(path.Base(place)) {
			within := s.hidden.Get(place, func() *uses { return s.usesOf(maps.Keys(s.list(place).modules)) })
			found = append(found, within.callersOf(dir)...)
		}
	}
	return found
}

// CalleesFirst sorts modules into waves, each of which uses only modules of earlier waves, or in a cycle.
func (r *Repo) CalleesFirst(modules []Module) [][]Module {
	position := map[string]int{}
	for i, module := range modules {
		position[r.place(module.Dir)] = i
	}
	heights := map[int]int{}
	var height func(i int) int
	height = func(i int) int {
		if _, seen := heights[i]; !seen {
			heights[i] = 0
			for _, dir := range r.usedBy(modules[i].Dir) {
				if callee, selected := position[dir]; selected && callee != i {
					heights[i] = max(heights[i], height(callee)+1)
				}
			}
		}
		return heights[i]
	}
	var waves [][]Module
	for i, module := range modules {
		for len(waves) <= height(i) {
			waves = append(waves, nil)
		}
		waves[height(i)] = append(waves[height(i)], module)
	}
	return waves
}

// usedBy returns the folders whose files a module takes in: those that it calls, and those that its files are links
// into.
func (r *Repo) usedBy(dir string) []string {
	used := slices.Clone(r.callsOf(r.place(dir)))
	// A folder that has just gone uses nothing, and checking it will say so.
	names, _ := r.Files.ModuleFiles(dir)
	for _, name := range names {
		used = append(used, path.Dir(r.place(name)))
	}
	return used
}
