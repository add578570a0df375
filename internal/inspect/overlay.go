package inspect

import (
	"io/fs"
	"maps"

	"github.com/hashicorp/hcl/v2"

	"tflint-ruleset-lifecycle/internal/config"
)

// Texts has the text of some files, each by its one name.
type Texts map[string][]byte

// With returns the module as it would be if some files had another text, under whichever name they are reached.
func (m Module) With(texts Texts) Module {
	if len(texts) == 0 {
		return m
	}
	source := &m.Source
	source.Files = texts.over(source.Files)
	if source.Loaded != nil {
		source.Loaded = reloaded{source.Loaded, texts, source.Files}
	}
	return m
}

// over returns some files with the texts in place of their own.
func (t Texts) over(files config.Files) config.Files {
	return files.WithReadFile(func(path string) ([]byte, error) {
		if text, replaced := t[oneName(files, files.Name(path))]; replaced {
			return text, nil
		}
		return fs.ReadFile(files.FS, path)
	})
}

func oneName(files config.Files, name string) string {
	// A loop of links keeps its name.
	resolved, _ := files.Resolve(name)
	return resolved
}

// reloaded is what tflint loaded, with some texts in place of its own.
type reloaded struct {
	config.Loaded
	texts Texts
	files config.Files
}

func (r reloaded) Root() (map[string]*hcl.File, error) {
	root, err := r.Loaded.Root()
	if err != nil {
		return nil, err
	}
	root = maps.Clone(root)
	for name := range root {
		if _, replaced := r.texts[oneName(r.files, name)]; replaced {
			if root[name], err = r.files.Parse(name); err != nil {
				return nil, err
			}
		}
	}
	return root, nil
}
