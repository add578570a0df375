package config

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"sync"

	"tflint-ruleset-lifecycle/internal/memo"
)

// MaxModules bounds the tree, which doubles with each level where modules call the next one twice.
const MaxModules = 5000

// Load reads the root module and all that it calls. Only an unreadable root is an error, and an hcl.Diagnostics if the
// fault is in its syntax.
func Load(source Source) (*Tree, error) { return newLoader(source, nil).load() }

type loader struct {
	tree     *Tree
	folders  map[string]readFolder
	manifest func() map[string]installed
	static   StaticText
	// later has the calls of the revision that this one is to be compared with.
	later laterCalls
}

type readFolder struct {
	folder *Folder
	unread *Unread
}

func newLoader(source Source, later *Tree) *loader {
	tree := &Tree{source: source, later: later}
	tree.backendFiles = sync.OnceValue(tree.findBackendFiles)
	tree.locked = sync.OnceValue(tree.readLock)
	l := &loader{tree: tree, folders: map[string]readFolder{}, manifest: sync.OnceValue(tree.readManifest), later: callsOf(later)}
	l.static = tree.staticText(Inputs{Variables: tree.automaticValues})
	return l
}

func (l *loader) load() (*Tree, error) {
	dir, files, err := l.tree.source.readRoot()
	if err != nil {
		return nil, err
	}
	l.tree.Dir = dir
	return l.loadFrom(newFolder(".", files)), nil
}

func (l *loader) loadFrom(root *Folder) *Tree {
	l.add(root, nil)
	// Breadth first, so that the limit cuts the deepest modules.
	for next := 0; next < len(l.tree.Modules); next++ {
		for _, call := range l.tree.Modules[next].Calls {
			call.Unread = l.follow(call)
		}
	}
	return l.tree
}

func (l *loader) add(folder *Folder, call *Call) *Module {
	module := &Module{Folder: folder, Call: call, resources: map[Key]*Resource{}, calls: map[string]*Call{}}
	module.mount = l.mountOf(call)
	if call != nil && call.fetched != nil {
		l.tree.mounts = append(l.tree.mounts, module.mount)
	}
	if call == nil {
		l.tree.Root = module
	} else {
		call.Child = module
	}
	for _, block := range folder.Blocks {
		switch mode := Mode(block.Type); {
		case mode == Managed || mode == Data || mode == Ephemeral:
			resource := &Resource{Key{mode, block.Labels[0], block.Labels[1]}, block, module}
			module.Resources = append(module.Resources, resource)
			module.resources[resource.Key] = resource
		case block.Type == "module":
			call := &Call{Block: block, Name: block.Labels[0], Caller: module}
			asked := l.static.originOf(call)
			call.Source = asked.source
			call.Version = asked.version
			module.Calls = append(module.Calls, call)
			module.calls[call.Name] = call
		}
	}
	l.tree.Modules = append(l.tree.Modules, module)
	return module
}

func (l *loader) follow(call *Call) *Unread {
	source := l.tree.source
	if source.Ignored[call.Source] {
		return &Unread{Reason: Ignored}
	}
	dir, unread := l.locate(call)
	switch {
	case unread != nil:
		return unread
	case source.Calls == CallNone, source.Calls == CallLocal && !call.IsLocal():
		return &Unread{Reason: NotCalled}
	case call.Caller.calledFrom(dir):
		return &Unread{Reason: Recursive}
	case source.Depth > 0 && len(call.Caller.Calling()) >= source.Depth:
		l.tree.Cut = cmp.Or(l.tree.Cut, call)
		return &Unread{Reason: Deep}
	case len(l.tree.Modules) >= MaxModules:
		l.tree.Cut = cmp.Or(l.tree.Cut, call)
		return &Unread{Reason: Limit}
	}
	read := l.readOnce(call, dir)
	switch {
	case read.folder != nil:
		l.add(read.folder, call)
	case read.unread.Reason == Missing && !call.IsLocal() && call.fetched == nil:
		return &Unread{Reason: NotInstalled}
	}
	return read.unread
}

// locate returns the folder of a called module, as seen from the root module.
func (l *loader) locate(call *Call) (string, *Unread) {
	if call.Attribute("source") == nil {
		return "", &Unread{Reason: Missing}
	} else if call.Source == "" {
		return "", &Unread{Reason: UnknownSource}
	}
	same, twin := l.later.find(call)
	switch {
	// What tflint left out of one revision must be left out of both.
	case twin != nil && twin.Unread != nil && twin.Unread.Reason == NotLoaded:
		return "", twin.Unread
	case call.IsLocal():
		return l.localDir(call), nil
	case twin != nil && twin.Child != nil:
		call.fetched = twin.fetched
		return l.fromRoot(l.later.tree.Path(twin.Child.Dir)), nil
	case twin != nil:
		return "", twin.Unread
	case same != nil:
		return l.locateReplaced(call)
	}
	return l.locateRemote(call)
}

func (l *loader) localDir(call *Call) string {
	from, source := call.Caller.Dir, strings.ReplaceAll(call.Source, `\`, "/")
	if fetched := l.tree.variant.Package; fetched != nil && call.Caller.IsRoot() {
		from = fetched.Dir()
	}
	// The engines resolve links, so ".." leaves the folder that a link leads to.
	if !call.Caller.IsRoot() && strings.HasPrefix(source, "..") {
		files := l.tree.Files()
		root, _ := files.Resolve(l.tree.Dir)
		if caller, _ := files.Resolve(l.tree.Path(from)); caller != filepath.Join(root, from) && !filepath.IsAbs(from) {
			from = Relative(files.Locate(root), files.Locate(caller))
		}
	}
	return filepath.Join(from, source)
}

// fromRoot is the reverse of Tree.Path.
func (l *loader) fromRoot(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return Relative(l.tree.Files().Locate(l.tree.Dir), l.tree.Files().Locate(name))
}

// readOnce reads the folder that a call leads to.
func (l *loader) readOnce(call *Call, dir string) readFolder {
	return memo.Get(&l.folders, dir, func() readFolder { return l.read(dir, l.mountOf(call) != nil) })
}

func (l *loader) read(dir string, isFetched bool) readFolder {
	names, err := l.tree.Files().ModuleFiles(l.tree.Path(dir))
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(names) == 0 {
		return readFolder{unread: &Unread{Missing, err}}
	}
	var files []*parsedFile
	if err == nil {
		files, err = l.tree.source.readCalled(names, isFetched)
	}
	switch {
	case errors.Is(err, errNotLoaded):
		return readFolder{unread: &Unread{Reason: NotLoaded}}
	case err != nil:
		return readFolder{unread: &Unread{Invalid, err}}
	}
	return readFolder{folder: newFolder(dir, files)}
}

// calledFrom reports whether the module in dir is this one or one of its callers.
func (m *Module) calledFrom(dir string) bool {
	return m.Dir == dir || !m.IsRoot() && m.Call.Caller.calledFrom(dir)
}
