//go:build unix

package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// commit makes a folder a new repository, with all that is in it as the first commit.
func commit(dir string) error {
	for _, args := range [][]string{{"init"}, {"add", "--all", "--force"}, {"commit", "--no-verify", "--no-gpg-sign", "--message=Base"}} {
		cmd := exec.Command("git", append([]string{"-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "maintenance.auto=false"}, args...)...)
		cmd.Dir = dir
		if out, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("git %s: %w\n%s", args[0], err, out)
		}
	}
	return nil
}

// withoutGit is a folder less its own history.
type withoutGit struct{ fs.FS }

func (w withoutGit) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(w.FS, name)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == ".git" }), err
}

func (w withoutGit) ReadLink(name string) (string, error)   { return fs.ReadLink(w.FS, name) }
func (w withoutGit) Lstat(name string) (fs.FileInfo, error) { return fs.Lstat(w.FS, name) }

var errNoModule = errors.New("no .tf file in the module")

// firstFile returns a file of a module, named from the tree. A link is passed over, since an edit to it is one to many.
func firstFile(tree, module string) (string, error) {
	entries, err := os.ReadDir(filepath.Join(tree, module))
	for _, entry := range entries {
		if entry.Type().IsRegular() && filepath.Ext(entry.Name()) == ".tf" {
			return filepath.Join(module, entry.Name()), nil
		}
	}
	return "", cmp.Or(err, errNoModule)
}

// edit makes a harmless change to a file.
func edit(file string) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	return os.WriteFile(file, append(text, "\nresource \"terraform_data\" \"added_by_bench\" {}\n"...), 0o644)
}

func editEveryModule(tree string) error {
	return fs.WalkDir(withoutGit{os.DirFS(tree)}, ".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		file, err := firstFile(tree, dir)
		if errors.Is(err, errNoModule) {
			return nil
		} else if err != nil {
			return err
		}
		return edit(filepath.Join(tree, file))
	})
}
