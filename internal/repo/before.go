package repo

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/repo/git"
)

// Before returns a configuration as the base has it. It is nil when there is nothing to compare: nothing that the
// configuration or its environments read has changed, or the module is new. An error says why the base cannot be read,
// and is no fault of the change.
func (b *Base) Before(tree *config.Tree, environments []Environment) (*config.Tree, error) {
	if !b.Changed(tree, environments) {
		return nil, nil
	}
	dir := tree.Dir
	names, err := b.Files.ModuleFiles(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	// The folder of a unit with a remote source need have no file of a module.
	isRemote := func(e Environment) bool { return e.remote != nil }
	isUnits := len(tree.Root.Files) == 0 || slices.ContainsFunc(environments, isRemote)
	if len(names) == 0 && (err != nil || !isUnits) {
		if dir = b.formerDir(tree); dir == "" {
			return nil, nil
		}
	}
	return b.load(tree, dir)
}

// filesBeside returns Files, which finds remote modules where the tree that it is compared with does.
func (b *Base) filesBeside(tree *config.Tree) config.Files {
	files := b.Files
	if !b.isStep || tree.Files().Packages == nil {
		files.Packages = tree.Files().Packages
	}
	return files
}

// load reads the base's module in a folder, to be compared with a tree.
func (b *Base) load(tree *config.Tree, dir string) (*config.Tree, error) {
	before, err := tree.Earlier(b.filesBeside(tree), dir)
	if err != nil {
		return nil, err
	}
	for _, call := range before.UnreadCalls() {
		if call.Unread.Reason == config.Invalid && call.IsLocal() {
			return nil, fmt.Errorf("%s: %w", call.Address(), call.Unread.Err)
		}
	}
	return before, nil
}

// Changed reports whether anything that a configuration or its environments may read differs from the base. It parses
// nothing, and asks git only for the listings of folders, unless a file does differ.
func (b *Base) Changed(tree *config.Tree, environments []Environment) bool {
	// The base may have had the module that is missing now.
	isLost := func(call *config.Call) bool { return b.lost(tree, call) }
	return slices.ContainsFunc(tree.Calls(), isLost) ||
		b.CodeChanged(tree) ||
		slices.ContainsFunc(tree.Reads(), b.Differs) ||
		b.inputsDiffer(tree, environments) ||
		b.variantsDiffer(tree, environments) ||
		slices.ContainsFunc(patternsIn(tree, environments), b.patternDiffers)
}

// CodeChanged reports whether the files of a configuration's modules differ from the base.
func (b *Base) CodeChanged(tree *config.Tree) bool {
	differs := func(folder *config.Folder) bool { return b.folderDiffers(tree, folder) }
	return slices.ContainsFunc(tree.Folders(), differs)
}

func (b *Base) lost(tree *config.Tree, call *config.Call) bool {
	if call.Unread == nil || call.Unread.Reason != config.Missing {
		return false
	}
	return len(b.tracked(tree.Path(filepath.Join(call.Caller.Dir, call.Source)), config.IsModuleFile)) > 0
}

// folderDiffers compares the text that was loaded, which an editor may not have saved.
func (b *Base) folderDiffers(tree *config.Tree, folder *config.Folder) bool {
	for name, file := range folder.Files {
		if b.revision.Has(b.Files.Locate(name), file.Bytes) {
			continue
		}
		if earlier, err := b.Files.ReadFile(name); err != nil || !git.SameText(earlier, file.Bytes) {
			return true
		}
	}
	return slices.ContainsFunc(b.tracked(tree.Path(folder.Dir), config.IsModuleFile), func(name string) bool {
		return folder.Files[name] == nil && b.Differs(name)
	})
}

func (b *Base) inputsDiffer(tree *config.Tree, environments []Environment) bool {
	names := append(tree.AutomaticFiles(), b.tracked(tree.Dir, config.IsAutomatic)...)
	names = append(names, b.tracked(tree.Dir, func(name string) bool { return name == config.LockFile })...)
	// An environment that has gone, or no longer parses, is not among the environments.
	names = slices.Concat(names, ValuesFilesOf(b.repo.Files, tree.Dir), ValuesFilesOf(b.Files, tree.Dir))
	for _, environment := range environments {
		names = slices.Concat(names, environment.Files, environment.leftOut)
	}
	return slices.ContainsFunc(distinct(names), b.Differs)
}

// tracked returns the files of a folder of the base that wanted accepts.
func (b *Base) tracked(dir string, wanted func(name string) bool) []string {
	// If the folder is missing or unreadable, so are the files that it has today, and that is a difference already.
	entries, _ := b.revision.Tracked(b.Files.Locate(dir))
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() && wanted(entry.Name()) {
			names = append(names, filepath.Join(dir, entry.Name()))
		}
	}
	return names
}

// maxCompared is the size past which a data file is not read, and git is asked instead.
const maxCompared = lang.MaxText

// Differs compares one saved file.
func (b *Base) Differs(name string) bool {
	if info, err := b.repo.Files.Stat(name); err == nil && info.Size() > maxCompared && !IsConfiguration(name) {
		return slices.Contains(b.edited(), filepath.Clean(name))
	}
	now, nowErr := b.repo.Files.ReadFile(name)
	if nowErr == nil && b.revision.Has(b.Files.Locate(name), now) {
		return false
	}
	earlier, earlierErr := b.Files.ReadFile(name)
	return (nowErr == nil) != (earlierErr == nil) || !bytes.Equal(now, earlier)
}

func patternsIn(tree *config.Tree, environments []Environment) []config.Pattern {
	all := lists.Map(environments, func(e Environment) config.Inputs { return e.Inputs })
	if len(all) == 0 {
		all = append(all, config.Inputs{})
	}
	return tree.Patterns(all)
}

func (b *Base) patternDiffers(pattern config.Pattern) bool {
	if name, exact := pattern.Exact(); exact {
		return b.Differs(name)
	}
	// Nothing outside the work tree has a history, and a path such as "/${var.x}" must not lead to a walk of it.
	dir := b.repo.place(pattern.Dir)
	return contains(b.top, dir) && b.differsBelow(dir, "", pattern)
}

// differsBelow compares the files that match in and below one folder, which is named from the pattern's.
func (b *Base) differsBelow(top, dir string, pattern config.Pattern) bool {
	// A folder that only one side has lists nothing on the other.
	earlier, _ := b.revision.Tracked(path.Join(top, dir))
	now, _ := fs.ReadDir(b.repo.Files.FS, path.Join(top, dir))
	var files, folders []string
	for _, entry := range slices.Concat(earlier, now) {
		switch name := path.Join(dir, entry.Name()); {
		case entry.IsDir():
			folders = append(folders, name)
		// The files of a module are compared as that.
		case !config.IsModuleFile(name) && pattern.Matches(filepath.FromSlash(name)):
			files = append(files, b.Files.Name(path.Join(top, name)))
		}
	}
	hasDifference := func(folder string) bool {
		// An ignored folder is the same on both sides, and may be as large as node_modules.
		return !b.revision.IsOnDisk(path.Join(top, folder)) && b.differsBelow(top, folder, pattern)
	}
	return slices.ContainsFunc(distinct(files), b.Differs) || slices.ContainsFunc(distinct(folders), hasDifference)
}
