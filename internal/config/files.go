package config

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
)

// Files is a file system seen from one of its folders. Its methods take names as a user in that folder would type
// them, and ranges name their files in the same way. It is safe for concurrent use.
type Files struct {
	// FS is all that can be read. An absolute name starts at its top.
	FS fs.FS
	// Here is the folder of FS that relative names start from. It has no links in it, and "" is the top.
	Here string
	// Cache may be nil, and may be shared by several revisions of the same files.
	Cache *Cache
	// Tracker may be nil, and then no file counts as tracked.
	Tracker Tracker
	// Packages may be nil, and then only the remote modules that init has installed are read.
	Packages Packages
	// Evaluator may be nil, and then only literals are known.
	Evaluator Evaluator
	// EditedSince is set for an earlier revision. It reports whether a file that a pattern matches differs today.
	EditedSince func(Pattern) bool
}

// Locate returns the path in FS that a name stands for.
func (f Files) Locate(name string) string {
	if filepath.IsAbs(name) {
		return path.Clean("./" + filepath.ToSlash(name[len(filepath.VolumeName(name)):]))
	}
	return path.Join(".", f.Here, filepath.ToSlash(name))
}

// Name is the reverse of Locate.
func (f Files) Name(located string) string {
	return Relative(filepath.FromSlash(cmp.Or(f.Here, ".")), filepath.FromSlash(located))
}

// Relative names a path from a folder, or leaves it as it is when no relative name leads there.
func Relative(dir, name string) string {
	if relative, err := filepath.Rel(dir, name); err == nil {
		return relative
	}
	return name
}

// Join returns the name of what is called name in the folder dir.
func Join(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}

// Stat describes a file or folder, following links.
func (f Files) Stat(name string) (fs.FileInfo, error) {
	info, err := fs.Stat(f.FS, f.Locate(name))
	return info, renamed(err, name)
}

// ReadDir lists a folder in order of name.
func (f Files) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(f.FS, f.Locate(name))
	return entries, renamed(err, name)
}

// ReadFile returns the content of a regular file.
func (f Files) ReadFile(name string) ([]byte, error) {
	text, err := fs.ReadFile(f.FS, f.Locate(name))
	return text, renamed(err, name)
}

// WithReadFile returns the same files and folders, with read to give the content of the file at each path in FS.
func (f Files) WithReadFile(read func(path string) ([]byte, error)) Files {
	f.FS = readWith{f.FS, read}
	return f
}

type readWith struct {
	fs.FS
	read func(path string) ([]byte, error)
}

func (r readWith) ReadFile(path string) ([]byte, error)   { return r.read(path) }
func (r readWith) Stat(path string) (fs.FileInfo, error)  { return fs.Stat(r.FS, path) }
func (r readWith) Lstat(path string) (fs.FileInfo, error) { return fs.Lstat(r.FS, path) }
func (r readWith) ReadLink(path string) (string, error)   { return fs.ReadLink(r.FS, path) }

var (
	errNotRegular = errors.New("not a regular file")
	errLinkLoop   = errors.New("too many links")
)

// renamed makes an error name its file as the caller did.
func renamed(err error, name string) error {
	if failed := (*fs.PathError)(nil); errors.As(err, &failed) {
		return &fs.PathError{Op: "read", Path: name, Err: failed.Err}
	}
	return err
}

// maxLinks is how many links Linux follows in one path.
const maxLinks = 40

// Resolve returns the one name of a file or folder, with no links in it. What does not exist keeps its name.
func (f Files) Resolve(name string) (string, error) {
	at, rest := cmp.Or(f.Here, "."), filepath.ToSlash(name[len(filepath.VolumeName(name)):])
	if filepath.IsAbs(name) {
		at = "."
	}
	for links := 0; rest != ""; {
		var step string
		step, rest, _ = strings.Cut(rest, "/")
		next := path.Join(at, step)
		target, err := fs.ReadLink(f.FS, next)
		if err != nil {
			at = next
			continue
		}
		if links++; links > maxLinks {
			return name, &fs.PathError{Op: "read", Path: name, Err: errLinkLoop}
		}
		if filepath.IsAbs(target) {
			at, target = ".", target[len(filepath.VolumeName(target)):]
		}
		rest = filepath.ToSlash(target) + "/" + rest
	}
	return f.Name(at), nil
}

// ModuleFiles returns the names of the files that make up the module in a folder.
func (f Files) ModuleFiles(dir string) ([]string, error) {
	entries, err := f.ReadDir(dir)
	var names []string
	for _, entry := range entries {
		if !entry.IsDir() && IsModuleFile(entry.Name()) {
			names = append(names, filepath.Join(dir, entry.Name()))
		}
	}
	return withoutShadowed(names), err
}

// Absolute returns the absolute name of a file or folder.
func (f Files) Absolute(name string) string {
	// On Windows this adds the current volume, which is the one that FS holds.
	absolute, _ := filepath.Abs(filepath.FromSlash("/" + f.Locate(name)))
	return absolute
}
