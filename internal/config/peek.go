package config

import (
	"path/filepath"
	"slices"
	"strings"
)

// These read one module, for less than it costs to load all that it calls.

// Alone reads the module in a folder, and none that it calls.
func (f Files) Alone(dir string) (*Tree, error) {
	return Load(Source{Files: f, Dir: dir, Calls: CallNone})
}

// LocalCalls returns the folders that the module in dir calls by path, as far as its files can be parsed. It reads only
// the files that wanted accepts, unless a source in them is an expression.
func (f Files) LocalCalls(dir string, wanted func(text []byte) bool) []string {
	// A folder that cannot be read calls nothing that we know of. Loading it says why.
	names, _ := f.ModuleFiles(dir)
	var all, chosen []*parsedFile
	for _, name := range names {
		if text, err := f.ReadFile(name); err == nil {
			all = append(all, newParsedFile(name, text, nil))
			if wanted(text) {
				chosen = append(chosen, f.Cache.share(name, text, nil, forReuse))
			}
		}
	}
	calls := f.callsIn(dir, chosen)
	if slices.ContainsFunc(calls, func(call *Call) bool { return call.Source == "" }) {
		calls = f.callsIn(dir, all)
	}
	var called []string
	for _, call := range calls {
		if call.IsLocal() {
			called = append(called, filepath.Join(dir, strings.ReplaceAll(call.Source, `\`, "/")))
		}
	}
	slices.Sort(called)
	return slices.Compact(called)
}

func (f Files) callsIn(dir string, files []*parsedFile) []*Call {
	l := newLoader(Source{Files: f}, nil)
	l.tree.Dir = dir
	return l.add(newFolder(".", files), nil).Calls
}
