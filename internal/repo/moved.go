package repo

// A root module that is moved to another folder keeps its state, so an edit that travels with the move can wedge like
// any other. Git records no moves. A module in a new folder is taken to come from a folder that the change has emptied,
// if both name the same state, or if they share most of their blocks and do not name different states. When live/dev
// and live/prod become envs/dev and envs/prod, each is like both, and the ends of the paths decide.

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/repo/git"
)

// formerDir returns where the base has a module that is new in its folder, or "".
func (b *Base) formerDir(tree *config.Tree) string {
	now, state := tree.Root.Folder, stateOf(tree.Root.Folder)
	former, found := Likeliest(b.vacated(), func(old *config.Tree) []int {
		was := stateOf(old.Root.Folder)
		sameState := state != "" && was == state
		otherState := state != "" && was != "" && was != state
		shared, most := sharedBlocks(old.Root.Folder, now)
		if otherState || !sameState && 2*shared <= most {
			return nil
		}
		return []int{count(sameState), SharedEnd(old.Dir, tree.Dir), sameFiles(old.Root.Folder, now), shared}
	})
	if !found {
		return ""
	}
	b.followed.Store(former.Dir, tree.Dir)
	return former.Dir
}

// Former returns a module as the base has it: where it is, or where its inspection has found that it came from.
func (b *Base) Former(module Module) (former Module, existed bool) {
	if !isGone(b.Files.ReadDir(module.Dir)) || slices.ContainsFunc(b.repo.Units(module.Dir), b.WasUnit) {
		return module, true
	}
	for from, to := range b.followed.Range {
		if to == module.Dir {
			return b.repo.At(from.(string)), true
		}
	}
	return Module{}, false
}

// Likeliest returns the one candidate with the highest score, if just one has that. A score is a list of measures, the
// weightiest first, or nil for a candidate that is ruled out.
func Likeliest[T any](candidates []T, score func(T) []int) (best T, found bool) {
	var highest []int
	for _, candidate := range candidates {
		switch next := score(candidate); slices.Compare(next, highest) {
		case 1:
			best, highest, found = candidate, next, true
		case 0:
			found = false
		}
	}
	return best, found
}

// SharedEnd counts the steps at the end of two paths that are the same.
func SharedEnd(a, b string) int {
	left, right := strings.Split(filepath.ToSlash(a), "/"), strings.Split(filepath.ToSlash(b), "/")
	shared := 0
	for shared < min(len(left), len(right)) && left[len(left)-1-shared] == right[len(right)-1-shared] {
		shared++
	}
	return shared
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// sharedBlocks counts the resources and module calls that two folders both declare, and those of the one with more.
func sharedBlocks(a, b *config.Folder) (shared, most int) {
	addresses := func(folder *config.Folder) map[string]bool {
		all := map[string]bool{}
		for _, block := range folder.Blocks {
			if block.Type == "resource" || block.Type == "module" {
				all[strings.Join(block.Labels, ".")] = true
			}
		}
		return all
	}
	left, right := addresses(a), addresses(b)
	for address := range left {
		shared += count(right[address])
	}
	return shared, max(len(left), len(right))
}

func sameFiles(a, b *config.Folder) int {
	same := 0
	for _, left := range a.Files {
		for _, right := range b.Files {
			same += count(git.SameText(left.Bytes, right.Bytes))
		}
	}
	return same
}

func (b *Base) findDeleted() ([]string, error) {
	paths, err := b.repo.workTree(b.top).Deleted(git.ID(b.Commit), b.repo.pushed.in(b.top))
	// One that was only taken out of the index is still there.
	return slices.DeleteFunc(distinct(b.repo.namesIn(b.top, paths)), b.repo.exists), unreadableBase(b.Name, err)
}

func (r *Repo) exists(name string) bool {
	_, err := fs.Lstat(r.Files.FS, r.Files.Locate(name))
	return err == nil
}

func (b *Base) findVacated() []*config.Tree {
	// Leftovers reports the error.
	deleted, _ := b.deleted()
	dirs := lists.Map(lists.Filter(deleted, config.IsModuleFile), filepath.Dir)
	var trees []*config.Tree
	for _, dir := range distinct(dirs) {
		if !isGone(b.repo.Files.ReadDir(dir)) {
			continue
		}
		// What does not load cannot have been applied.
		if tree, err := b.Files.Alone(dir); err == nil {
			trees = append(trees, tree)
		}
	}
	return trees
}

// stateOf spells out the backend of a module. It is "" unless that names one state.
func stateOf(folder *config.Folder) string {
	if _, named := folder.StateName().Text(); !named {
		return ""
	}
	settings := slices.Clone(folder.Backend().Labels)
	folder.Backend().Walk(func(argument *config.Attribute) {
		text, _ := argument.Text()
		settings = append(settings, argument.Name+"="+text)
	})
	slices.Sort(settings)
	return strings.Join(settings, "\n")
}
