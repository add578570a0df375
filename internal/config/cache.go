package config

import (
	"bytes"
	"sync"
	"weak"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Cache lets all that read the same text under the same name share one parse of it. It cannot go stale, since the text
// is always read and compared. The zero Cache is empty and ready, and is safe for concurrent use.
type Cache struct {
	mutex    sync.Mutex
	versions map[string][]weak.Pointer[parsedFile]
	// kept holds the files that are likely to be wanted again. The others last as long as a tree uses them: syntax
	// trees are large, and most of a repository is root modules that nothing else reads.
	kept generation
	// older is what kept had when it was last full. A file that is wanted again moves back from here.
	older generation
}

// generation is a set of files, with the length of their text.
type generation struct {
	files map[*parsedFile]bool
	bytes int
}

// generationBytes bounds what is kept, so that memory does not grow with the repository. It counts text, which is far
// smaller than its syntax tree.
const generationBytes = 2 << 20

func (c *Cache) keep(file *parsedFile) {
	if c.kept.files[file] {
		return
	}
	if c.kept.files == nil || c.kept.bytes >= generationBytes {
		c.older, c.kept = c.kept, generation{files: map[*parsedFile]bool{}}
	}
	c.kept.files[file], c.kept.bytes = true, c.kept.bytes+len(file.text)
}

// retention says how long a Cache holds a file.
type retention int

const (
	whileInUse retention = iota
	forReuse
)

// parsedFile is one text of one file. It is shared, so nothing in it may be changed.
type parsedFile struct {
	name   string
	text   []byte
	parse  func() (*hcl.File, error)
	blocks func() []*Block
}

// newParsedFile parses the text when it is first asked for, unless its parse is given.
func newParsedFile(name string, text []byte, given *hcl.File) *parsedFile {
	file := &parsedFile{name: name, text: text}
	file.parse = sync.OnceValues(func() (parsed *hcl.File, err error) {
		if parsed = given; parsed == nil {
			parsed, err = ParseFile(name, text)
		}
		if body, native := parsed.Body.(*hclsyntax.Body); native && err == nil {
			dropCoreNamespace(body, text)
		}
		return parsed, err
	})
	file.blocks = sync.OnceValue(func() []*Block {
		parsed, _ := file.parse()
		return topLevel(parsed)
	})
	return file
}

func (c *Cache) share(name string, text []byte, given *hcl.File, wanted retention) *parsedFile {
	if c == nil {
		return newParsedFile(name, text, given)
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.versions == nil {
		c.versions = map[string][]weak.Pointer[parsedFile]{}
	}
	var file *parsedFile
	for _, version := range c.versions[name] {
		if earlier := version.Value(); earlier != nil && bytes.Equal(earlier.text, text) {
			file = earlier
		}
	}
	if file == nil {
		file = newParsedFile(name, text, given)
		c.versions[name] = append(c.versions[name], weak.Make(file))
	}
	if wanted == forReuse {
		c.keep(file)
	}
	return file
}

// Parse returns a file's syntax tree. For a syntax error, which is an hcl.Diagnostics, it also returns what could be
// made of the file. The error quotes nothing, since the file may hold inputs.
func (f Files) Parse(name string) (*hcl.File, error) {
	file, err := f.read(name, forReuse)
	if err != nil {
		return nil, err
	}
	parsed, err := file.parse()
	return parsed, withoutQuotes(err)
}

func (f Files) read(name string, keep retention) (*parsedFile, error) {
	text, err := f.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return f.Cache.share(name, text, nil, keep), nil
}
