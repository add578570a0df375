package cli

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/repo"
	"tflint-ruleset-lifecycle/internal/settings"
)

// loosenedSettings returns what the change has done to the settings that keeps it from being judged as the base's
// settings would have. The settings in force are always the present ones, or nobody could ever change them.
func (r *checkRun) loosenedSettings() []findings.Unjudged {
	var all []findings.Unjudged
	seen := map[[2]settings.File]bool{}
	for _, module := range r.selected.Modules {
		now := r.settingsOf(module)
		base := r.baseOfSettings(module, now)
		if base == nil {
			continue
		}
		former, existed := base.Former(module)
		if !existed {
			continue
		}
		file := r.fileOf(module)
		earlier := settings.FindIn(&base.Files, r.Config, former.Dir, former.Depth)
		pair := [2]settings.File{file, earlier}
		if seen[pair] {
			continue
		}
		seen[pair] = true
		if file.Path == earlier.Path && (file.Path == "" || !base.Differs(file.Path)) {
			continue
		}
		was := r.configure(earlier)
		if was.err != nil || was.linter.Base == repo.NoBase {
			// They have judged nothing.
			continue
		}
		name := cmp.Or(file.Path, earlier.Path)
		for what, why := range loosened(was, now) {
			all = append(all, findings.NewUnjudged(filepath.Dir(name), what+" in "+filepath.Base(name), name, why))
		}
	}
	return all
}

// baseOfSettings returns the revision whose settings the present ones are held against, or nil. A setting that leaves
// no commit to be judged cannot vouch for itself, so the automatic base is asked then.
func (r *checkRun) baseOfSettings(module repo.Module, now configured) *repo.Base {
	if now.err != nil {
		return nil
	}
	// The module's own inspection reports a base that it needs and cannot have.
	base, _ := r.repo.Base(now.linter.Base, module.Dir)
	if r.Base == "" && (base == nil || base.IsTip()) {
		base, _ = r.repo.Base(repo.AutoBase, module.Dir)
	}
	return base
}

// loosened returns the settings that judge less than they did, by name. One that a flag overrules has no say.
func loosened(was, now configured) map[string]findings.Reason {
	found := map[string]findings.Reason{}
	for _, rule := range was.linter.ChangeRules() {
		if !slices.Contains(now.linter.ChangeRules(), rule) {
			found[rule.Name] = switchedOff
		} else if was.Unignorable()[rule.Name] && !now.Unignorable()[rule.Name] {
			found["ignorable = false of "+rule.Name] = switchedOff
		}
	}
	switch now.linter.Base {
	case was.linter.Base:
	case repo.NoBase:
		found["the comparison with the base"] = switchedOff
	default:
		found["base"] = otherSetting
	}
	ignoresMore := slices.ContainsFunc(slices.Collect(maps.Keys(now.IgnoredModules)), func(source string) bool {
		return now.IgnoredModules[source] && !was.IgnoredModules[source]
	})
	for name, edited := range map[string]bool{
		"call_module_type": now.calls > was.calls,
		"ignore_module":    ignoresMore,
		"varfile":          !slices.Equal(was.VarFiles, now.VarFiles),
		"variables":        !slices.Equal(was.Variables, now.Variables),
	} {
		if edited {
			found[name] = otherSetting
		}
	}
	for name, files := range was.linter.Environments {
		setting := "environment " + name
		if name == repo.EachEnvironment {
			setting = "environment_files"
		}
		if !slices.Equal(files, now.linter.Environments[name]) {
			found[setting] = otherSetting
		}
	}
	for _, edited := range editedDeclarations(was.linter.Options, now.linter.Options) {
		found[edited.Option+" "+edited.Type] = otherSetting
	}
	return found
}

// editedDeclarations returns those that take the place of facts which the base had: its own, or the catalogue's.
func editedDeclarations(was, now settings.Options) (edited []settings.Declaration) {
	for declaration, facts := range was.Declared {
		if next, kept := now.Declared[declaration]; !kept || !next.RawEquals(facts) {
			edited = append(edited, declaration)
		}
	}
	for declaration := range now.Declared {
		if _, isOld := was.Declared[declaration]; !isOld && catalog.New().ResourceShape(declaration.Type) != nil {
			edited = append(edited, declaration)
		}
	}
	return edited
}

var (
	// switchedOff is the reason for a setting that the change itself loosens.
	switchedOff = findings.Because("This change switches it off.", "Edit the settings in a change of their own.")
	// otherSetting is that for a setting which both revisions are read with, as it is now.
	otherSetting = findings.Because(
		"This change edits it, and both revisions were read with the new setting.",
		switchedOff.Cure,
	)
)
