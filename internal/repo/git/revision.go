package git

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// Revision is the disk as it would be with a commit checked out: an fs.FS in which the work tree has the files of the
// commit. What belongs to no commit is as it is on disk: all outside the work tree, ignored files, and what init has
// installed. It is safe for concurrent use.
type Revision struct {
	disk fs.FS
	root *node
	// open returns the work tree of a submodule.
	open func(top string) *WorkTree
	// asSaved gives each file the content that it has on disk.
	asSaved bool

	// lacked is set once git did not have an object. filtered has the nodes for which the saved file had to stand in.
	lacked   atomic.Bool
	filtered sync.Map
}

// At returns a commit laid over the disk, in which the work tree's top is the folder top. Submodules are opened with
// open, by their place on that disk.
func (w *WorkTree) At(commit ID, disk fs.FS, top string, open func(top string) *WorkTree) *Revision {
	r := &Revision{disk: disk, open: open}
	r.root = r.newNode(top, entry{id: commit, mode: fs.ModeDir, submodule: true}, checkout{w, top, commit})
	return r
}

// checkout is a work tree and its place on the disk.
type checkout struct {
	*WorkTree
	dir string
	// commit is the one that is read from it. It is "" for the index.
	commit ID
}

// inside names a path of the disk from the top of the work tree.
func (c checkout) inside(name string) (string, bool) {
	if c.dir == "." || name == c.dir {
		return strings.TrimPrefix(name, c.dir+"/"), true
	}
	return strings.CutPrefix(name, c.dir+"/")
}

// node is a file, link or folder of the commit.
type node struct {
	entry
	name string
	// in has the object. For a submodule, it is the submodule's own work tree.
	in       checkout
	children func() (map[string]*node, error)
}

func (r *Revision) newNode(name string, found entry, in checkout) *node {
	n := &node{entry: found, name: name, in: in}
	if found.mode.IsDir() {
		n.children = sync.OnceValues(func() (map[string]*node, error) { return r.readTree(n) })
	}
	return n
}

func (r *Revision) readTree(folder *node) (map[string]*node, error) {
	id := folder.id
	if folder.submodule {
		id += "^{tree}"
	}
	content, err := r.object(folder.in, id)
	if err != nil {
		return nil, err
	}
	entries, err := parseTree(content, len(folder.id)/2)
	children := make(map[string]*node, len(entries))
	for base, found := range entries {
		r.adopt(children, folder, base, found)
	}
	return children, err
}

// adopt adds an entry to the children of a folder.
func (r *Revision) adopt(children map[string]*node, folder *node, base string, found entry) {
	name, in := path.Join(folder.name, base), folder.in
	if found.submodule {
		// One that is not checked out is empty on both sides.
		if !r.isSaved(path.Join(name, ".git")) {
			return
		}
		in = checkout{r.open(name), name, found.id}
	}
	children[base] = r.newNode(name, found, in)
}

func (r *Revision) isSaved(name string) bool {
	_, err := fs.Lstat(r.disk, name)
	return err == nil
}

func (r *Revision) object(in checkout, id ID) ([]byte, error) {
	content, err := in.content(id)
	// Some versions of git answer that it is missing, and others give up.
	if err != nil && !errors.Is(err, errTooLarge) {
		r.lacked.Store(true)
	}
	return content, err
}

// LackedContent reports whether anything that was asked for so far is missing from the clone.
func (r *Revision) LackedContent() bool { return r.lacked.Load() }

// Concealed returns, in order, the files read so far that a filter stores in another form, and that have been edited.
func (r *Revision) Concealed() []string {
	var names []string
	for key := range r.filtered.Range {
		file := key.(*node)
		if inside, _ := file.in.inside(file.name); file.in.editedSince(file.in.commit, inside) {
			names = append(names, file.name)
		}
	}
	slices.Sort(names)
	return names
}

// place is where a name leads: to a node, or, if that is nil, to a name on the disk.
type place struct {
	node *node
	name string
}

const maxLinks = 40

var (
	errLinkLoop  = errors.New("too many links")
	errNotFolder = errors.New("not a folder")
)

// walk follows a name. It follows a link at its end only if follow is set.
func (r *Revision) walk(name string, follow bool) (place, error) {
	if !fs.ValidPath(strings.ToValidUTF8(name, "?")) {
		return place{}, fs.ErrInvalid
	}
	for range maxLinks {
		reached, rest, err := r.descend(name)
		link := reached.node
		if err != nil || link == nil || link.mode != fs.ModeSymlink {
			return reached, err
		}
		if rest == "" && !follow {
			return reached, nil
		}
		target, err := r.object(link.in, link.id)
		if err != nil {
			return place{}, err
		}
		from := path.Dir(link.name)
		if path.IsAbs(string(target)) {
			from = "."
		}
		name = path.Join(from, string(target), rest)
	}
	return place{}, errLinkLoop
}

// descend follows a name up to the first link, and returns the rest of it.
func (r *Revision) descend(name string) (place, string, error) {
	at := r.root
	rest, inside := at.in.inside(name)
	if !inside {
		return place{name: name}, "", nil
	}
	if name == at.name {
		rest = ""
	}
	for rest != "" && at.mode != fs.ModeSymlink {
		if !at.mode.IsDir() {
			return place{}, "", errNotFolder
		}
		children, err := at.children()
		if err != nil {
			return place{}, "", err
		}
		var step string
		step, rest, _ = strings.Cut(rest, "/")
		if children[step] == nil {
			if !r.belongsToNoCommit(at.in, name) {
				return place{}, "", fs.ErrNotExist
			}
			return place{name: name}, "", nil
		}
		at = children[step]
	}
	return place{at, at.name}, rest, nil
}

// belongsToNoCommit takes a name that the commit lacks, and tells one that git is not meant to have from one that is
// new.
func (r *Revision) belongsToNoCommit(in checkout, name string) bool {
	if !r.isSaved(name) {
		return false
	}
	inside, _ := in.inside(name)
	return inside == ".git" || slices.Contains(strings.Split(inside, "/"), ".terraform") || in.ignored(inside)
}

// content returns a file as a checkout beside today's files would have it.
func (r *Revision) content(file *node) ([]byte, error) {
	saved, isSaved := r.saved(file.name)
	if isSaved && (r.asSaved || file.id.names(saved)) {
		return saved, nil
	}
	stored, err := r.object(file.in, file.id)
	if err != nil {
		return nil, err
	}
	if isSaved && SameText(stored, saved) {
		return saved, nil
	}
	// Only the filter could say what such a file held, so it is taken to be unchanged, and Concealed says if it is not.
	if inside, _ := file.in.inside(file.name); isSaved && file.in.rewritten(inside) {
		r.filtered.Store(file, true)
		return saved, nil
	}
	if !isSaved {
		saved = r.sibling(file.name)
	}
	// A heredoc holds its line ends, so both sides need the same ones.
	if bytes.Contains(saved, crlf) {
		return bytes.ReplaceAll(withLF(stored), lf, crlf), nil
	}
	return withLF(stored), nil
}

var lf, crlf = []byte("\n"), []byte("\r\n")

// SameText reports whether two texts differ at most in their line ends, which a checkout may change.
func SameText(a, b []byte) bool { return bytes.Equal(a, b) || bytes.Equal(withLF(a), withLF(b)) }

func withLF(text []byte) []byte { return bytes.ReplaceAll(text, crlf, lf) }

func (r *Revision) saved(name string) ([]byte, bool) {
	if info, err := fs.Stat(r.disk, name); err != nil || !info.Mode().IsRegular() || info.Size() > maxObjectSize {
		return nil, false
	}
	text, err := fs.ReadFile(r.disk, name)
	return text, err == nil
}

// sibling returns the text of a file on disk that is like one that has gone, or nil.
func (r *Revision) sibling(name string) []byte {
	entries, _ := fs.ReadDir(r.disk, path.Dir(name))
	for _, entry := range entries {
		if path.Ext(entry.Name()) == path.Ext(name) {
			text, _ := r.saved(path.Join(path.Dir(name), entry.Name()))
			return text
		}
	}
	return nil
}

// Tracked lists a folder as the commit has it, in order of name. It is cheaper than ReadDir, which must ask git about
// every other file there.
func (r *Revision) Tracked(name string) ([]fs.DirEntry, error) {
	found, err := r.walk(name, true)
	if err != nil || found.node == nil {
		return nil, failed(name, err)
	}
	if !found.node.mode.IsDir() {
		return nil, failed(name, errNotFolder)
	}
	children, err := found.node.children()
	var entries []fs.DirEntry
	for _, base := range slices.Sorted(maps.Keys(children)) {
		entries = append(entries, fs.FileInfoToDirEntry(info{r, children[base], base}))
	}
	return entries, failed(name, err)
}

// Has reports whether the commit has a file with exactly this content, without reading any.
func (r *Revision) Has(name string, content []byte) bool {
	found, _ := r.walk(name, true)
	return found.node != nil && found.node.id.names(content)
}

// IsOnDisk reports whether a file or folder belongs to no commit, and so is read from the disk.
func (r *Revision) IsOnDisk(name string) bool {
	found, err := r.walk(name, false)
	return err == nil && found.node == nil
}

// IsSubmodule reports whether the commit has a submodule in that folder.
func (r *Revision) IsSubmodule(name string) bool {
	found, _ := r.walk(name, false)
	return found.node != nil && found.node.submodule
}
