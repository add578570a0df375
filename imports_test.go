package main

import (
	"go/build"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

// layers is the order of docs/architecture.md. A package, with those inside it, imports only from the ones before it.
var layers = strings.Fields(`project docs interrupt memo lists fixture phrase config catalog findings lang witness graph
	model certificate plan change links rules repo settings inspect host cli`)

const module = "tflint-ruleset-lifecycle/"

func layerOf(path string) int {
	name, _, _ := strings.Cut(strings.TrimPrefix(path, "internal/"), "/")
	return slices.Index(layers, name)
}

func TestImportsRunOneWay(t *testing.T) {
	for _, top := range []string{"project", "docs", "internal", "rules"} {
		err := fs.WalkDir(os.DirFS("."), top, func(dir string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() {
				return err
			}
			if entry.Name() == "testdata" {
				return fs.SkipDir
			}
			// A folder without Go files has no imports.
			pkg, _ := build.ImportDir(dir, 0)
			checkImports(t, dir, pkg.Imports)
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func checkImports(t *testing.T, dir string, imports []string) {
	if len(imports) > 0 && layerOf(dir) < 0 {
		t.Errorf("%s has no place in layers", dir)
		return
	}
	for _, imported := range imports {
		switch own, isOwn := strings.CutPrefix(imported, module); {
		case isOwn && layerOf(own) > layerOf(dir):
			t.Errorf("%s imports %s, which comes after it", dir, own)
		case own == "internal/fixture":
			t.Errorf("%s imports %s, which is for tests", dir, own)
		case strings.Contains(imported, "tflint-plugin-sdk") && dir != "internal/host":
			t.Errorf("%s imports tflint's SDK, which is for internal/host", dir)
		}
	}
}
