package config

// A module that is not in the repository is found in one of two places. What init has installed belongs to no revision,
// and is only ever in today's version. Packages has each version under its own name, so that both sides of
//
//	module "db" {
//	  source  = "acme/db/aws"
//	  version = "2.0.0" # was 1.4.0
//	}
//
// can be read. Their folders differ, though the engine would put both in .terraform/modules/db. So path.module is
// given as the engine would give it, and Tree.DataPath leads back from there to the package.

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"
)

// Packages has remote modules by source and version. It is safe for concurrent use.
type Packages interface {
	// Find returns a module. It gives ErrNotFetched for one that it lacks and was not asked to download.
	Find(Wanted) (Package, error)
	// Downloads reports whether Find downloads what it lacks.
	Downloads() bool
}

// Wanted is what a module call or a Terragrunt unit asks for.
type Wanted struct {
	// Source may hold credentials, and is never printed.
	Source, Version string
	// By names who asks, for a message.
	By string
	// IsPrivate reports whether the source may have been made from something that git does not track. A download would
	// send that to whichever host the source names.
	IsPrivate func() bool
}

// Package is a remote module that is at hand.
type Package struct {
	// Top is the absolute name of the folder that was downloaded, and Subdir leads from there to the module.
	Top, Subdir string
	// Pinned is set when the source and version always give this content, as a tag does and a branch does not.
	Pinned bool
}

// Dir returns the module's folder.
func (p Package) Dir() string { return filepath.Join(p.Top, p.Subdir) }

// Each of these completes "The module is unread: ...".
var (
	ErrNotFetched = errors.New("it is not installed")
	ErrDownload   = errors.New("its download failed")
	ErrPrivate    = errors.New("its source rests on the environment or on a file that git does not track")
	ErrNotPinned  = errors.New("the base does not pin it to a version, a tag or a commit")
)

// ExactVersion returns the one version that a constraint names, if it is no range.
func ExactVersion(constraint string) (string, bool) {
	exact, err := version.NewVersion(strings.Trim(constraint, "= "))
	if err != nil {
		return "", false
	}
	return exact.String(), true
}

// locateRemote returns the folder of a call that no later revision has. What init has installed comes first, since that
// is what will be applied, unless a download is asked for.
func (l *loader) locateRemote(call *Call) (string, *Unread) {
	record, found := l.manifest()[call.manifestKey()]
	isInstalled := found && record.serves(call)
	installedDir := filepath.Clean(record.Dir)
	packages := l.packages()
	if isInstalled && (packages == nil || !packages.Downloads() && l.readOnce(call, installedDir).folder != nil) {
		return installedDir, nil
	}
	fetched, err := l.find(call)
	switch {
	case err != nil && isInstalled:
		return installedDir, nil
	case err != nil:
		return "", &Unread{NotInstalled, err}
	case !fetched.Pinned && l.later.hasOtherVersionOf(call):
		// It may have been renamed as its version was edited.
		return "", &Unread{Differs, ErrNotPinned}
	}
	call.fetched = &fetched
	return fetched.Dir(), nil
}

// locateReplaced returns the folder of a call whose source or version has been edited since.
func (l *loader) locateReplaced(call *Call) (string, *Unread) {
	if _, isExact := ExactVersion(call.Version); call.Version != "" && !isExact {
		return "", &Unread{Differs, ErrNotPinned}
	}
	fetched, err := l.find(call)
	if err == nil && !fetched.Pinned {
		err = ErrNotPinned
	}
	if err != nil {
		return "", &Unread{Differs, err}
	}
	call.fetched = &fetched
	return fetched.Dir(), nil
}

// packages is nil when remote modules are not to be looked for there.
func (l *loader) packages() Packages {
	if l.tree.source.Calls != CallAll {
		return nil
	}
	return l.tree.Files().Packages
}

var errUnknownVersion = errors.New("its version cannot be worked out")

func (l *loader) find(call *Call) (Package, error) {
	switch {
	case l.packages() == nil:
		return Package{}, ErrNotFetched
	case call.Version == "" && call.Attribute("version") != nil:
		return Package{}, errUnknownVersion
	}
	by := call.Address() + " in " + filepath.ToSlash(l.tree.Dir)
	if l.later.tree != nil {
		by += ", as the base has it,"
	}
	isPrivate := func() bool {
		seen := map[argumentIn]bool{}
		return l.tree.HasWithheld() ||
			l.isPrivate(call.Caller, call.Attribute("source"), seen) ||
			l.isPrivate(call.Caller, call.Attribute("version"), seen)
	}
	return l.packages().Find(Wanted{call.Source, call.Version, by, isPrivate})
}

type argumentIn struct {
	module   *Module
	argument *Attribute
}

// isPrivate reports whether an argument reads, at any remove, a value that git does not track. What file() reads of an
// untracked file is unknown already.
func (l *loader) isPrivate(module *Module, argument *Attribute, seen map[argumentIn]bool) bool {
	if argument == nil || seen[argumentIn{module, argument}] {
		return false
	}
	seen[argumentIn{module, argument}] = true
	return slices.ContainsFunc(argument.Refs(), func(ref Ref) bool {
		if ref.Kind == RefTerraform {
			return l.tree.variant.Inputs.Workspace == os.Getenv("TF_WORKSPACE")
		}
		if ref.Kind == RefVariable && module.IsRoot() {
			if isSet, isTracked := l.rootInput(ref.Name); isSet {
				return !isTracked
			}
		}
		home, definition := module.Definition(ref)
		if definition == nil {
			return false
		}
		file := l.tree.Origin(definition.Range).Filename
		isElsewhere := file != argument.Range.Filename && home.Owned()
		return isElsewhere && !l.tree.Files().Tracks(l.tree.Dir, file) || l.isPrivate(home, definition, seen)
	})
}

// rootInput says whether a root variable is given a value, and whether git tracks that.
func (l *loader) rootInput(name string) (isSet, isTracked bool) {
	if inputs := l.tree.variant.Inputs; inputs.Variables != nil {
		value, isSet := inputs.Variables([]string{name})[name]
		return isSet, isSet && inputs.Tracked != nil && inputs.Tracked(name, value)
	}
	for _, file := range slices.Backward(l.tree.AutomaticFiles()) {
		// With a broken file the source is unknown, and nothing is asked.
		values, _ := l.tree.Files().ReadValues(file)
		if _, isSet := values[name]; isSet {
			return true, l.tree.Files().Tracks(l.tree.Dir, file)
		}
	}
	_, isSet = l.tree.ProcessValues()[name]
	return isSet, false
}

// hasOtherVersionOf reports whether any call asks for the module that an earlier one did, in whichever version.
func (c laterCalls) hasOtherVersionOf(earlier *Call) bool {
	for asked := range c.byOrigin {
		if SameAddress(asked.source, earlier.Source) {
			return true
		}
	}
	return false
}

// SameAddress reports whether two sources or git URLs name the same place, whatever their scheme, user and query.
func SameAddress(a, b string) bool { return slices.Equal(parseRemote(a).steps, parseRemote(b).steps) }

// mount says that the engine would have a folder in another place than where it is read.
type mount struct {
	// installed is named from the root module, and top is absolute.
	installed, top string
}

// mountOf returns that of the module which a call leads to, or nil.
func (l *loader) mountOf(call *Call) *mount {
	switch {
	case call == nil && l.tree.variant.Package != nil:
		fetched := l.tree.variant.Package
		return &mount{Relative(fetched.Dir(), fetched.Top), fetched.Top}
	case call == nil:
		return nil
	case call.fetched != nil:
		return &mount{filepath.Join(installDir(), call.manifestKey()), call.fetched.Top}
	case call.IsLocal():
		return call.Caller.mount
	}
	return nil
}

// IsFetched reports whether the module is read from a Package.
func (m *Module) IsFetched() bool { return m.mount != nil }

// Path returns path.module.
func (m *Module) Path() string {
	if m.mount == nil || m.IsRoot() {
		return filepath.ToSlash(m.Dir)
	}
	return filepath.ToSlash(filepath.Join(m.mount.installed, Relative(m.mount.top, m.Dir)))
}

// DataPath is Path for a name that the configuration gives, as in file(). It may lead into a package.
func (t *Tree) DataPath(name string) string {
	for _, mounted := range t.mounts {
		if inside := Relative(mounted.installed, name); filepath.IsLocal(inside) {
			return filepath.Join(mounted.top, inside)
		}
	}
	if fetched := t.variant.Package; fetched != nil {
		// A unit's own files lie over those of its module.
		if info, err := t.Files().Stat(t.Path(name)); err != nil || info.IsDir() {
			return Join(fetched.Dir(), name)
		}
	}
	return t.Path(name)
}
