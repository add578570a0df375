package inspect

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/repo"
)

// wholeModule is the What of a module of which nothing was judged.
const wholeModule = "the module"

// findGaps lists the environments of a changed module that have no counterpart to be compared with. earlier are those
// of the base.
func (i *inspection) findGaps(earlier []repo.Environment) {
	unreadable := i.findUnreadableInputs(earlier)
	isUnreadable := func(name string) bool { return slices.Contains(unreadable, name) }
	for _, orphan := range i.orphans {
		if !slices.ContainsFunc(orphan.Files, isUnreadable) {
			i.notJudged(orphan.Name, hcl.Range{}, deletedState)
		}
	}
	codeChanged := i.Base.CodeChanged(i.Tree)
	for _, unit := range i.Repo.Units(i.Tree.Dir) {
		compared := slices.ContainsFunc(i.Environments, func(e repo.Environment) bool {
			return e.Unit == unit && i.revisions[e.Name].Tree != nil
		})
		if !compared && (i.Base.UnitEdited(unit) || codeChanged && i.Base.WasUnit(unit)) {
			i.fileNotJudged(unit, unreadUnit)
		}
	}
	if i.before == nil || i.Called || i.plainFollowed || !codeChanged {
		return
	}
	hasUnits := hasUnit(earlier) || hasUnit(i.Environments)
	if i.Environments[0].Bare != i.wasBare && !hasUnits && len(i.Unjudged)+len(i.Broken) == 0 {
		i.notJudged(wholeModule, hcl.Range{}, valuesMoved)
	}
}

// findUnreadableInputs returns the files of values that have been edited, and that either revision cannot read. One
// that the base applied and that the change breaks is an error.
func (i *inspection) findUnreadableInputs(earlier []repo.Environment) (unreadable []string) {
	applied := filesOf(earlier)
	names := slices.Concat(applied, repo.ValuesFilesOf(i.Source.Files, i.Tree.Dir))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if i.excludes(name) || !i.Base.Differs(name) {
			continue
		}
		was, is := syntaxOf(i.Base.Files, name), syntaxOf(i.Source.Files, name)
		switch {
		case errors.Is(was, fs.ErrNotExist), errors.Is(is, fs.ErrNotExist), was == nil && is == nil:
			continue
		case errors.Is(was, config.ErrNotText), errors.Is(is, config.ErrNotText):
			i.fileNotJudged(name, encrypted)
		case was != nil:
			i.fileNotJudged(name, brokenBase(was))
		case slices.Contains(applied, name):
			i.Broken = append(i.Broken, is)
		}
		unreadable = append(unreadable, name)
	}
	return unreadable
}

// syntaxOf says why a tfvars or Terragrunt file cannot be read. It leaves out the parser's detail, which may quote it.
func syntaxOf(files config.Files, name string) error {
	if config.IsValuesFile(name) {
		_, err := files.ReadValues(name)
		return err
	}
	if filepath.Ext(name) != ".hcl" {
		return nil
	}
	_, err := files.Parse(name)
	if diags := (hcl.Diagnostics{}); errors.As(err, &diags) {
		return fmt.Errorf("%s: %s", diags[0].Subject, diags[0].Summary)
	}
	return err
}
