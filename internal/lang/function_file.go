package lang

import (
	"cmp"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/memo"
)

// file is one that the configuration reads. A missing one is unknown: it may be written before Terraform runs.
type file struct {
	content string
	err     error
	leaf    *Note
	// untracked is set when there is content, and it may not be shown.
	untracked bool
	// tooDeep is set when it is nested past config.MaxNesting.
	tooDeep bool
	// template is the content, parsed when templatefile() first needs it. busy is set while that is evaluated.
	template hclsyntax.Expression
	busy     bool
}

// open returns the file of that name, or else the result of a function that needs it.
func (fn *functions) open(name Value) (*file, Value) {
	text, problem := fn.needText(name)
	if problem != nil {
		return nil, problem
	} else if fn.tree.Root == nil {
		return nil, Anything
	}
	key := path.Clean(text.S)
	if fn.files[key] == nil && !fn.Spend(libraryCost) {
		content, err := fn.tree.ReadFile(text.S, MaxText)
		fn.files[key] = &file{content: string(content), err: err, leaf: &Note{Kind: leafRead}}
		fn.files[key].untracked = err == nil && !fn.tree.Tracks(text.S)
	}
	f := fn.files[key]
	if f == nil || fn.Spend(len(f.content)/bytesPerStep) {
		return nil, Anything
	} else if fn.options.Leaves {
		fn.log.Add(f.leaf)
	}
	if errors.Is(f.err, config.ErrTooLong) {
		return nil, fn.past(LimitText)
	} else if f.err != nil {
		return nil, Anything
	}
	if f.untracked {
		fn.NoteSecret()
	}
	return f, nil
}

// AnyFileRead reports whether a file that has been read or listed, for any question so far, passes a test.
func (in *Interpreter) AnyFileRead(test func(content string, tracked bool) bool) bool {
	for _, f := range in.functions.files {
		if test(f.content, !f.untracked) {
			return true
		}
	}
	return false
}

// noteListed records that fileset() has given the name of a file.
func (fn *functions) noteListed(name string) {
	// No file has such a key, so the entry stands for the name alone.
	key := "\x00" + name
	listed := memo.Get(&fn.files, key, func() *file { return &file{content: name, untracked: !fn.tree.Tracks(name)} })
	if listed.untracked {
		fn.NoteSecret()
	}
}

func (*functions) fileText(f *file, _ []Value) Value {
	if !utf8.ValidString(f.content) {
		return Anything
	}
	return Text{S: f.content}
}

func (*functions) fileBase64(f *file, _ []Value) Value {
	return Text{S: base64.StdEncoding.EncodeToString([]byte(f.content))}
}

func (fn *functions) fileExists(name Value) Value {
	// That a data file exists says nothing about what is read from it.
	defer fn.dropLeaves(fn.log.Mark())
	if _, problem := fn.open(name); problem != nil {
		return problem
	}
	return Bool(true)
}

// maxListed is the most files that fileset() gives. More are a site's pages or a program's sources, and no table.
const maxListed = 500

// fileSet is fileset() for a pattern that lists one folder. Without a match it is unknown, as a missing file is.
func (fn *functions) fileSet(args []Value) Value {
	top, badTop := fn.needText(args[0])
	whole, badPattern := fn.needText(args[1])
	if problem := cmp.Or(badTop, badPattern); problem != nil {
		return problem
	}
	folder, pattern := doublestar.SplitPattern(whole.S)
	goesDeeper := strings.Contains(pattern, "/") || strings.Contains(pattern, "**")
	if goesDeeper || path.IsAbs(folder) || fn.tree.Root == nil {
		return Anything
	}
	dir := fn.tree.DataPath(config.Join(top.S, folder))
	entries, _ := fn.tree.Files().ReadDir(dir)
	fn.Spend(libraryCost + ctyCost*len(entries))
	names := &List{Set: true, Provenance: Provenance{Sizer: ByInput, Typing: Typing{Element: cty.String}}}
	for _, entry := range entries {
		if matches, _ := doublestar.Match(pattern, entry.Name()); !matches {
			continue
		} else if len(names.Items) == maxListed {
			return Anything
		}
		if info, err := fn.tree.Files().Stat(config.Join(dir, entry.Name())); err == nil && info.Mode().IsRegular() {
			names.Items = append(names.Items, Ready(Text{S: path.Join(folder, entry.Name())}))
			fn.noteListed(config.Join(config.Join(top.S, folder), entry.Name()))
		}
	}
	if len(names.Items) == 0 {
		return Anything
	}
	return names
}

func (fn *functions) templateString(args []Value) Value {
	text, known := args[0].(Text)
	if !known {
		return cannot(args[0])
	}
	return fn.render(memo.Get(&fn.templates, text.S, func() *file { return &file{content: text.S} }), args)
}

var limitNesting = Limit(fmt.Sprintf("a template that is nested more than %d levels deep", config.MaxNesting))

// render evaluates the content of a file as a template, with the second argument for its variables.
func (fn *functions) render(f *file, args []Value) Value {
	variables, known := args[1].(*Object)
	switch {
	case !known || f.busy:
		return Anything
	case f.template == nil:
		// Parsing costs far more than copying.
		if fn.Spend(len(f.content) / 2) {
			return Anything
		}
		var diags hcl.Diagnostics
		if f.template, diags = config.ParseTemplate([]byte(f.content), "", hcl.InitialPos); diags.HasErrors() {
			f.template = &hclsyntax.LiteralValueExpr{}
			f.tooDeep = config.IsTooDeep(diags)
		}
	}
	if f.tooDeep {
		return fn.past(limitNesting)
	}
	if _, broken := f.template.(*hclsyntax.LiteralValueExpr); broken {
		return Anything
	}
	// A template sees its variables and nothing of the module.
	s := onlyTerraform.Scope()
	for at, name := range variables.Keys {
		s = s.Bind(name, variables.Items[at])
	}
	f.busy = true
	result := fn.Eval(f.template, s)
	f.busy = false
	if failure, is := result.(Failure); is && !failure.Fatal {
		// The place to report is the call, not a line of the template.
		return failed
	}
	return result
}

// digest is a hash, and how its sum is written.
type digest struct {
	start  func() hash.Hash
	encode func([]byte) string
}

// digests has the functions that hash a string. Each has a twin, with "file" before its name.
var digests = map[string]digest{
	"md5": {md5.New, hex.EncodeToString}, "sha1": {sha1.New, hex.EncodeToString},
	"sha256": {sha256.New, hex.EncodeToString}, "sha512": {sha512.New, hex.EncodeToString},
	"base64sha256": {sha256.New, base64.StdEncoding.EncodeToString},
	"base64sha512": {sha512.New, base64.StdEncoding.EncodeToString},
}

// isHash reports whether a function makes a fingerprint of its argument.
func isHash(op Op) bool {
	_, is := digests[strings.TrimPrefix(string(op), "file")]
	return is || op == "uuidv5"
}

func (d digest) of(content string) Value {
	sum := d.start()
	sum.Write([]byte(content))
	return Text{S: d.encode(sum.Sum(nil))}
}

func (fn *functions) digestText(d digest, v Value) Value {
	text, problem := fn.needText(v)
	if problem != nil || fn.Spend(len(text.S)/bytesPerStep) {
		return cmp.Or(problem, Anything)
	}
	return d.of(text.S)
}
