package config

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"tflint-ruleset-lifecycle/internal/lists"

	"github.com/hashicorp/hcl/v2"
)

// Source says where a configuration is, and how much of it to read.
type Source struct {
	Files Files
	// Dir is the root module's folder. It may be left out when Loaded has files.
	Dir string
	// Loaded takes the place of the .tf and .tf.json files in Files. It may be nil.
	Loaded Loaded
	Calls  CallType
	// Ignored has the sources of the modules to leave unread, as in tflint's ignore_module.
	Ignored map[string]bool
	// Depth is how many levels of calls to read, or 0 for all.
	Depth int

	// withheld is set once a file has been read whose text may not be printed.
	withheld bool
}

// Loaded supplies the files that tflint has parsed. In an editor, they differ from those on disk.
type Loaded interface {
	// Root returns the files of the root module by name.
	Root() (map[string]*hcl.File, error)
	// File returns a file of a called module. It fails for a module that tflint left out. It is called concurrently.
	File(name string) (*hcl.File, error)
}

// CallType says which calls to follow, as tflint's call_module_type does.
type CallType int

const (
	// CallAll follows local calls, and those that are installed or fetched.
	CallAll CallType = iota
	// CallLocal follows only calls by path.
	CallLocal
	// CallNone follows none.
	CallNone
)

var errNotLoaded = errors.New("tflint did not load it")

// readRoot returns the root module's folder and files.
func (s *Source) readRoot() (string, []*parsedFile, error) {
	dir := filepath.Clean(s.Dir)
	if s.Loaded == nil {
		names, err := s.Files.ModuleFiles(dir)
		if err != nil {
			return dir, nil, err
		}
		files, err := s.readFiles(names, whileInUse, nil)
		return dir, files, err
	}
	loaded, err := s.Loaded.Root()
	if err != nil {
		return dir, nil, err
	}
	names := slices.DeleteFunc(slices.Collect(maps.Keys(loaded)), func(name string) bool { return !IsModuleFile(name) })
	if len(names) > 0 {
		dir = filepath.Dir(names[0])
	}
	// A folder that exists only in an editor has no .tofu files.
	saved, _ := s.Files.ModuleFiles(dir)
	names = append(names, slices.DeleteFunc(saved, func(name string) bool { return !IsTofuFile(name) })...)
	slices.Sort(names)
	files, err := s.readFiles(withoutShadowed(names), whileInUse, func(name string) (*hcl.File, error) { return loaded[name], nil })
	return dir, files, err
}

func (s *Source) readCalled(names []string, isFetched bool) ([]*parsedFile, error) {
	// tflint knows nothing of fetched modules.
	if s.Loaded == nil || isFetched {
		return s.readFiles(names, forReuse, nil)
	}
	// Each file is a request to another process, and requests that are made together share the cost of waking it.
	answers := map[string]func() (*hcl.File, error){}
	var asking sync.WaitGroup
	defer asking.Wait()
	for _, name := range lists.Without(names, IsTofuFile) {
		answer := sync.OnceValues(func() (*hcl.File, error) { return s.Loaded.File(name) })
		answers[name] = answer
		asking.Go(func() { _, _ = answer() })
	}
	return s.readFiles(names, forReuse, func(name string) (*hcl.File, error) { return answers[name]() })
}

// readFiles reports the syntax errors of all the files together.
func (s *Source) readFiles(names []string, keep retention, loaded func(name string) (*hcl.File, error)) ([]*parsedFile, error) {
	files := make([]*parsedFile, len(names))
	var invalid hcl.Diagnostics
	for i, name := range names {
		var err error
		if loaded == nil || IsTofuFile(name) {
			if files[i], err = s.Files.read(name, keep); err != nil {
				return nil, err
			}
		} else if given, err := loaded(name); err == nil && given != nil {
			files[i] = s.Files.Cache.share(name, given.Bytes, given, keep)
		} else {
			return nil, errNotLoaded
		}
		_, err = files[i].parse()
		if s.Files.Withholds(name) {
			s.withheld = true
			err = withoutQuotes(err)
		}
		var diags hcl.Diagnostics
		if errors.As(err, &diags) {
			invalid = append(invalid, diags...)
		}
	}
	if invalid != nil {
		return nil, invalid
	}
	return files, nil
}
