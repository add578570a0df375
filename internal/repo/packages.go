package repo

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/memo"
	"tflint-ruleset-lifecycle/internal/repo/remote"
)

// atHand is the config.Packages that downloads nothing. It has this repository's own history, and the cache.
type atHand struct {
	history *history
	cache   remote.Cache
	found   memo.Shared[string, foundPackage]
}

func newAtHand(r *Repo) *atHand { return &atHand{history: newHistory(r), cache: remote.UserCache()} }

type foundPackage struct {
	config.Package
	err error
}

// in returns the module that an address names in the package.
func (f foundPackage) in(address remote.Address) (config.Package, error) {
	f.Subdir = filepath.FromSlash(address.Subdir)
	if f.err == nil && f.Subdir != "" && !filepath.IsLocal(f.Subdir) {
		return config.Package{}, errors.New("its source leads out of the package")
	}
	return f.Package, f.err
}

func (a *atHand) Downloads() bool { return false }

func (a *atHand) Find(wanted config.Wanted) (config.Package, error) {
	address := remote.Parse(wanted.Source)
	return a.found.Get(address.Key(wanted.Version), func() (found foundPackage) {
		if own, isOwn := a.history.find(address); isOwn {
			return foundPackage{Package: own}
		}
		found.Package, found.err = a.cache.Find(address, wanted.Version)
		return found
	}).in(address)
}

// fetcher is the config.Packages of --fetch. It downloads each package at most once in a run.
type fetcher struct {
	*atHand
	files   config.Files
	engine  remote.Engine
	fetched memo.Shared[string, foundPackage]

	mutex    sync.Mutex
	failures []error
}

// Fetch has the modules that are read through Fetching, and their bases, download the remote modules that they call.
// Files itself never downloads, since it is used to search the whole repository.
func (r *Repo) Fetch() error {
	engine, err := remote.FindEngine()
	if err == nil {
		r.fetcher = &fetcher{atHand: r.atHand, files: r.Files, engine: engine}
	}
	return err
}

// Fetching returns Files, which after Fetch downloads the remote modules that are read through it.
func (r *Repo) Fetching() config.Files {
	files := r.Files
	if r.fetcher != nil {
		files.Packages = r.fetcher
	}
	return files
}

// FailedFetches returns an error for each call or unit whose module could not be downloaded so far.
func (r *Repo) FailedFetches() []error {
	if r.fetcher == nil {
		return nil
	}
	r.fetcher.mutex.Lock()
	defer r.fetcher.mutex.Unlock()
	byText := func(a, b error) int { return strings.Compare(a.Error(), b.Error()) }
	sorted := slices.SortedFunc(slices.Values(r.fetcher.failures), byText)
	return slices.CompactFunc(sorted, func(a, b error) bool { return byText(a, b) == 0 })
}

func (f *fetcher) Downloads() bool { return true }

func (f *fetcher) Find(wanted config.Wanted) (config.Package, error) {
	address := remote.Parse(wanted.Source)
	if _, isOwn := f.history.find(address); isOwn {
		return f.atHand.Find(wanted)
	}
	if wanted.IsPrivate() {
		if found, err := f.atHand.Find(wanted); err == nil {
			return found, nil
		}
		return config.Package{}, config.ErrPrivate
	}
	found, err := f.download(address, wanted)
	if err == nil {
		err = f.hasFolder(found)
	}
	if err != nil {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		f.failures = append(f.failures, fmt.Errorf("%s could not be fetched: %w", wanted.By, err))
		return config.Package{}, config.ErrDownload
	}
	return found, nil
}

func (f *fetcher) download(address remote.Address, wanted config.Wanted) (config.Package, error) {
	key := address.Key(wanted.Version)
	fetch := func() (found foundPackage) {
		found.Package, found.err = f.cache.Fetch(f.engine, wanted.Source, wanted.Version)
		return found
	}
	var isFirst bool
	found := f.fetched.Get(key, func() foundPackage {
		isFirst = true
		return fetch()
	})
	if found.err != nil {
		// Whoever asked first may have named a folder that the package lacks, or given other credentials.
		found = f.fetched.Get(key+wanted.Source, func() foundPackage {
			if isFirst {
				return found
			}
			return fetch()
		})
	}
	return found.in(address)
}

func (f *fetcher) hasFolder(found config.Package) error {
	if filepath.VolumeName(found.Top) != filepath.VolumeName(f.files.Absolute(".")) {
		return errors.New("the cache is on another drive than the repository. Set LocalAppData to a folder on this one")
	}
	if _, err := f.files.Stat(found.Dir()); err != nil {
		return fmt.Errorf("its package has no folder %s", filepath.ToSlash(found.Subdir))
	}
	return nil
}
