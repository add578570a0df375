package config

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// Search asks for top-level blocks, wherever in a repository they are.
type Search struct {
	// Block is the type of block. With Types, its first label must be one of those.
	Block string
	Types []string
	// Wanted is given each such block by itself, without its module.
	Wanted func(*Block) bool
}

// Finds reports whether a file has a block that the search wants. One that cannot be parsed has none.
func (s Search) Finds(files Files, name string) bool {
	file, err := files.read(name, forReuse)
	if err != nil || !bytes.Contains(file.text, []byte(s.Block)) {
		return false
	}
	return slices.ContainsFunc(file.blocks(), func(block *Block) bool {
		hasType := s.Types == nil || len(block.Labels) > 0 && slices.Contains(s.Types, block.Labels[0])
		return block.Type == s.Block && hasType && s.Wanted(block)
	})
}

// BackendFiles returns the files in the root's folder, and in those directly below it, whose names say that they are
// for init -backend-config: prod.tfbackend, backend.hcl, backends/prod.conf.
func (t *Tree) BackendFiles() (names []string) {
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
