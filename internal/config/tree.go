// Package config answers what the configuration says: which modules there are and which blocks each holds,
// with override files merged, and JSON and dynamic blocks brought into one form.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/memo"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"
)

// Tree is a root module and everything that it calls.
type Tree struct {
	Root *Module
	// Modules lists each caller before the modules that it calls.
	Modules []*Module
	// Cut is the first call left unread because the tree passed MaxModules, or nil.
	Cut *Call
	// Dir is the root module's folder, named as its files are.
	Dir string

	source Source
	// variant is zero in the tree as it is saved.
	variant Variant
	// later is the revision that this one is to be compared with, or nil.
	later  *Tree
	locked func() map[string]*version.Version
	// backendFiles is kept since each environment asks, and may have a file in the folders that are listed.
	backendFiles func() []string
	// versions, if it is set, takes the place of what the lock file and the modules say.
	versions func(provider string) version.Constraints
	// reads is kept by ReadFile, and decoded by Decode.
	reads   sync.Map
	decoded memo.Shared[[2]string, decoding]
	// mounts has that of each package which a module block calls.
	mounts []*mount
}

// Module is a folder as one chain of calls reaches it. A folder that is called twice is two Modules.
type Module struct {
	*Folder
	// Call is the module block that leads here, or nil in the root.
	Call *Call
	// Resources includes data sources. It and Calls are in source order.
	Resources []*Resource
	Calls     []*Call

	resources map[Key]*Resource
	calls     map[string]*Call
	// mount is set for a module that is read from a Package.
	mount *mount
}

// Resources returns every resource and data source of every module.
func (t *Tree) Resources() []*Resource {
	var all []*Resource
	for _, module := range t.Modules {
		all = append(all, module.Resources...)
	}
	return all
}

// Calls returns every module block of every module.
func (t *Tree) Calls() []*Call {
	var all []*Call
	for _, module := range t.Modules {
		all = append(all, module.Calls...)
	}
	return all
}

// UnreadCalls returns the module blocks whose module could not be read.
func (t *Tree) UnreadCalls() []*Call {
	return slices.DeleteFunc(t.Calls(), func(call *Call) bool { return call.Child != nil })
}

// Folders returns each folder of the tree once, the root's first.
func (t *Tree) Folders() []*Folder {
	return lists.Distinct(lists.Map(t.Modules, func(module *Module) *Folder { return module.Folder }))
}

type decoding = func() (cty.Value, error)

// Decode calls a function such as jsondecode, once for each text. Every analysis of a tree decodes the same data files.
func (t *Tree) Decode(name, text string, decode decoding) (cty.Value, error) {
	return t.decoded.Get([2]string{name, text}, func() decoding { return sync.OnceValues(decode) })()
}

// Files returns the files that the tree was read from.
func (t *Tree) Files() Files { return t.source.Files }

// Path returns the name, among Files, of a path that starts from the root module, such as a Folder's Dir.
func (t *Tree) Path(name string) string { return Join(t.Dir, name) }

// ReadFile returns the content of a file that the configuration names, as in file(). One that is longer than limit bytes
// gives ErrTooLong. All reading on a configuration's behalf goes through here.
func (t *Tree) ReadFile(name string, limit int) ([]byte, error) {
	name = t.DataPath(name)
	t.reads.Store(name, true)
	info, err := t.Files().Stat(name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fs.ErrInvalid
	case info.Size() > int64(limit):
		return nil, ErrTooLong
	}
	return t.Files().ReadFile(name)
}

// ErrTooLong says that a file exists, and is past the limit.
var ErrTooLong = errors.New("the file is too long")

// Reads returns the names of the files that ReadFile has been asked for so far, whether or not they exist.
func (t *Tree) Reads() []string {
	var names []string
	for name := range t.reads.Range {
		names = append(names, name.(string))
	}
	slices.Sort(names)
	return names
}

// Position returns "file:line", with the file named from the root module.
func (t *Tree) Position(at hcl.Range) string {
	name := Relative(t.Files().Locate(t.Dir), t.Files().Locate(at.Filename))
	return fmt.Sprintf("%s:%d", filepath.ToSlash(name), at.Start.Line)
}

// Resource returns the resource or data source declared under key, or nil.
func (m *Module) Resource(key Key) *Resource { return m.resources[key] }

// CallNamed returns the module block of that name, or nil.
func (m *Module) CallNamed(name string) *Call { return m.calls[name] }

// IsRoot reports whether this is the folder being linted.
func (m *Module) IsRoot() bool { return m.Call == nil }

// Owned reports whether the user can edit the module: it is neither remote, nor a part of one that is. The root of a
// Terragrunt unit may be remote too.
func (m *Module) Owned() bool {
	return m.mount == nil && (m.IsRoot() || m.Call.IsLocal() && m.Call.Caller.Owned())
}

// Qualify turns an address within the module into one from the root.
func (m *Module) Qualify(address string) string {
	parts := []string{address}
	for call := m.Call; call != nil; call = call.Caller.Call {
		parts = append(parts, call.Name, "module")
	}
	slices.Reverse(parts)
	return strings.Join(parts, ".")
}

// Entry returns the module block of the root that leads here, or nil in the root.
func (m *Module) Entry() *Call {
	call := m.Call
	for call != nil && !call.Caller.IsRoot() {
		call = call.Caller.Call
	}
	return call
}
