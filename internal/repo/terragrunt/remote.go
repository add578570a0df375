package terragrunt

// A unit with a remote source has no module in the repository to be an environment of. So its own folder stands for the
// module, and gains the package's files as it would gain generated ones. The base, the settings and the ignore comments
// are then those of the unit, and a finding is shown on its source.

import (
	"cmp"
	"io/fs"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
)

// wanted returns what a remote source asks for, or nil if that cannot be told.
func (r *reader) wanted(source cty.Value) *config.Wanted {
	text, known := config.TextOf(source)
	if !known {
		return nil
	}
	files, name := r.files, r.unit
	own := r.saved(name)
	wanted := &config.Wanted{By: filepath.ToSlash(name), IsPrivate: func() bool {
		// The source must come to the same when no other file can be read than those that git tracks.
		again, err := newReader(trackedOnly(files, own), name).evaluateUnit()
		return err != nil || !again.source.RawEquals(source)
	}}
	wanted.Source, wanted.Version = asModuleCall(text)
	return wanted
}

// asModuleCall spells a source as a module block would. Only a registry's differs: tfr://HOST/PATH?version=VERSION, in
// which the host may be left out.
func asModuleCall(source string) (address, version string) {
	rest, inRegistry := strings.CutPrefix(source, "tfr://")
	if !inRegistry {
		return source, ""
	}
	address, query, _ := strings.Cut(strings.TrimPrefix(rest, "/"), "?")
	// Without a version, the latest is meant.
	options, _ := url.ParseQuery(query)
	return strings.TrimSuffix(address, "//."), options.Get("version")
}

// trackedOnly returns the files with only a unit's own, and those that git tracks, left readable.
func trackedOnly(files config.Files, unit string) config.Files {
	return files.WithReadFile(func(place string) ([]byte, error) {
		isOwn := place == files.Locate(unit) && !files.Withholds(unit)
		if !isOwn && !files.Tracks(filepath.Dir(unit), files.Name(place)) {
			return nil, fs.ErrPermission
		}
		return fs.ReadFile(files.FS, place)
	})
}

// findPackage makes the package that a unit wants its module, if that is at hand.
func (r *reader) findPackage(unit *Unit) {
	if unit.Wanted == nil || r.files.Packages == nil {
		return
	}
	// A failed download is reported by whoever tried it.
	found, err := r.files.Packages.Find(*unit.Wanted)
	if err != nil {
		return
	}
	if names, _ := r.files.ModuleFiles(found.Dir()); len(names) > 0 {
		unit.Module = found.Dir()
		unit.Package = &found
	}
}

// bringPackage puts the files of a unit's package under those that the unit adds, and makes its own folder the module.
func (r *reader) bringPackage(unit *Unit) {
	origin := r.sourceRange()
	// The folder has just been read.
	names, _ := r.files.ModuleFiles(unit.Module)
	for _, name := range names {
		if _, isCovered := unit.Added[filepath.Base(name)]; isCovered {
			continue
		}
		text, err := r.files.ReadFile(name)
		if err != nil || r.files.Withholds(name) {
			unit.Altered = filepath.Base(name)
		}
		unit.Added[filepath.Base(name)] = &config.AddedFile{Name: name, Text: text, Origin: &origin}
	}
	unit.Module, _ = r.files.Resolve(unit.Dir)
}

// sourceRange returns where the unit's own file sets the source, or else where it includes the file that does.
func (r *reader) sourceRange() hcl.Range {
	// The unit has just been read.
	body, _ := r.body(r.unit)
	var found hcl.Range
	for _, block := range blocks(body, "terraform") {
		if source := block.Body.Attributes["source"]; source != nil {
			found = source.Range()
		}
	}
	if includes := blocks(body, "include"); len(includes) > 0 {
		found = cmp.Or(found, includes[len(includes)-1].DefRange())
	}
	return cmp.Or(found, hcl.Range{Filename: body.SrcRange.Filename, Start: hcl.InitialPos, End: hcl.InitialPos})
}
