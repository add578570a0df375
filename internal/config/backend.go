package config

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// Backend returns the backend or cloud block that says where the state is kept, or nil. That of an override file takes
// the place of any other.
func (f *Folder) Backend() *Block {
	for _, settings := range slices.Backward(f.All("terraform")) {
		if backend := settings.Backend(); backend != nil {
			return backend
		}
	}
	return nil
}

// Backend returns that of a terraform block, or nil.
func (b *Block) Backend() *Block { return cmp.Or(b.Nested("backend"), b.Nested("cloud")) }

// stateNames are the arguments with which the backends tell one state from another. Consul has both a path and the
// address of its server, so the order matters.
var stateNames = []string{"key", "prefix", "path", "schema_name", "secret_suffix", "address"}

// StateName returns the argument of the backend that tells the module's state from others in the same store, or nil.
func (f *Folder) StateName() *Attribute {
	backend := f.Backend()
	for _, name := range stateNames {
		if argument := backend.Attribute(name); argument != nil {
			return argument
		}
	}
	return backend.Nested("workspaces").Attribute("name")
}

// BackendFiles returns the files in the root's folder, and in those directly below it, whose names say that they are
// for init -backend-config: prod.tfbackend, backend.hcl, backends/prod.conf.
func (t *Tree) BackendFiles() []string { return t.backendFiles() }

func (t *Tree) findBackendFiles() (names []string) {
	add := func(dir string, entry fs.DirEntry) {
		name := filepath.Join(dir, entry.Name())
		isSettings := slices.Contains(backendExtensions, filepath.Ext(name))
		if !entry.IsDir() && isSettings && strings.Contains(name, "backend") {
			names = append(names, t.Path(name))
		}
	}
	// A folder that cannot be listed has none.
	entries, _ := t.Files().ReadDir(t.Dir)
	for _, entry := range entries {
		if add(".", entry); !entry.IsDir() || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		below, _ := t.Files().ReadDir(t.Path(entry.Name()))
		if !slices.ContainsFunc(below, func(inner fs.DirEntry) bool { return IsModuleFile(inner.Name()) }) {
			for _, inner := range below {
				add(entry.Name(), inner)
			}
		}
	}
	return names
}

var backendExtensions = []string{".tfbackend", ".backend", ".hcl", ".conf", ".config", ".tfvars"}
