//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strconv"
)

// growth compares one copy of the tree with ten. Every module is edited, so that each has a change to be judged.
func (b bench) growth() error {
	if b.treeRuns == 0 {
		return nil
	}
	one, err := b.editedCopies(1)
	if err != nil {
		return err
	}
	ten, err := b.editedCopies(10)
	if err != nil {
		return err
	}
	for _, base := range []string{"--base=none", "--base=HEAD"} {
		if err := compare("check "+base+", with every module changed", b.treeRuns, []contender{
			one.check("one copy of the tree", base), ten.check("ten copies", base),
		}); err != nil {
			return err
		}
	}
	return nil
}

// editedCopies returns the bench for a repository with n copies of the tree side by side.
func (b bench) editedCopies(n int) (bench, error) {
	original := withoutGit{os.DirFS(b.tree)}
	b.tree = filepath.Join(b.scratch, "copies"+strconv.Itoa(n))
	for at := range n {
		if err := os.CopyFS(filepath.Join(b.tree, strconv.Itoa(at)), original); err != nil {
			return b, err
		}
	}
	if err := commit(b.tree); err != nil {
		return b, err
	}
	return b, editEveryModule(b.tree)
}
