package config

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"tflint-ruleset-lifecycle/internal/lists"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Folder is the contents of one module's files, shared by every call of it.
type Folder struct {
	// Dir is the folder as seen from the root module.
	Dir   string
	Files map[string]*hcl.File
	// Blocks are the top-level blocks in file order, overrides merged.
	Blocks    []*Block
	Variables map[string]*Block
	Outputs   map[string]*Block
	Locals    map[string]*Attribute
	// Providers is keyed as resources refer to them: "aws", "aws.east".
	Providers map[string]*Block

	// parsed keeps the files in the Cache.
	parsed     []*parsedFile
	overridden bool
	stretches  func() []stretch
}

// labelCounts has the top-level blocks that the model reads.
var labelCounts = map[string]int{
	"resource": 2, "data": 2, "ephemeral": 2, "action": 2,
	"variable": 1, "output": 1, "module": 1, "provider": 1, "check": 1,
	"locals": 0, "terraform": 0, "import": 0, "moved": 0, "removed": 0,
}

// identity is what a block shares with the block that overrides it.
type identity struct{ blockType, name string }

// newFolder takes files that parse, in order of name.
func newFolder(dir string, files []*parsedFile) *Folder {
	folder := &Folder{
		Dir: dir, Files: map[string]*hcl.File{}, parsed: files,
		Variables: map[string]*Block{}, Outputs: map[string]*Block{},
		Locals: map[string]*Attribute{}, Providers: map[string]*Block{},
	}
	folder.stretches = sync.OnceValue(func() []stretch { return stretchesOf(folder.Blocks) })
	declared := map[identity]int{}
	var overrides []*Block
	for _, file := range files {
		folder.Files[file.name], _ = file.parse()
		if IsOverride(file.name) {
			overrides = append(overrides, file.blocks()...)
			continue
		}
		for _, block := range file.blocks() {
			if len(block.Labels) > 0 {
				id := identify(block)
				if _, again := declared[id]; again {
					continue
				}
				declared[id] = len(folder.Blocks)
			}
			folder.Blocks = append(folder.Blocks, block)
		}
	}
	folder.overridden = len(overrides) > 0
	for _, block := range overrides {
		if at, found := declared[identify(block)]; found {
			folder.Blocks[at] = folder.Blocks[at].merged(block)
		} else {
			folder.overrideByName(block)
		}
	}
	for _, block := range folder.Blocks {
		folder.index(block)
	}
	return folder
}

func topLevel(file *hcl.File) []*Block {
	body, native := file.Body.(*hclsyntax.Body)
	if !native {
		return fromJSON(file)
	}
	var blocks []*Block
	for _, block := range body.Blocks {
		if labels, read := labelCounts[block.Type]; read && labels == len(block.Labels) {
			blocks = append(blocks, fromNative(block))
		}
	}
	return blocks
}

func identify(block *Block) identity {
	if block.Type == "provider" {
		return identity{block.Type, providerName(block)}
	}
	return identity{block.Type, strings.Join(block.Labels, ".")}
}

// overrideByName adds a block that has no one counterpart. Locals and settings are overridden name by name, in
// whichever block they stand.
func (f *Folder) overrideByName(block *Block) {
	if block.Type == "locals" || block.Type == "terraform" {
		for i, earlier := range f.Blocks {
			if earlier.Type == block.Type {
				f.Blocks[i] = earlier.withoutArgumentsOf(block)
			}
		}
	}
	f.Blocks = append(f.Blocks, block)
}

// merged applies an override: an argument replaces its namesake and a nested block all of its type, except that
// lifecycle is merged in turn. It makes a copy, since the blocks of a file are shared.
func (b *Block) merged(override *Block) *Block {
	merged := b.withoutArgumentsOf(override)
	merged.Attributes = append(merged.Attributes, override.Attributes...)
	merged.Blocks = slices.DeleteFunc(merged.Blocks, func(nested *Block) bool {
		return nested.Type != "lifecycle" && override.sets(nested.Type)
	})
	for _, nested := range override.Blocks {
		if nested.Type != "lifecycle" {
			merged.Blocks = append(merged.Blocks, nested)
			continue
		}
		// The engines do not take this one argument from an override.
		nested = nested.withoutArgumentsOf(&Block{Attributes: []*Attribute{{Name: "replace_triggered_by"}}})
		if at := slices.Index(merged.Blocks, merged.Nested("lifecycle")); at >= 0 {
			merged.Blocks[at] = merged.Blocks[at].merged(nested)
		} else {
			merged.Blocks = append(merged.Blocks, nested)
		}
	}
	return merged
}

// withoutArgumentsOf returns a copy that lacks the arguments which the override sets. In required_providers each
// argument stands for itself.
func (b *Block) withoutArgumentsOf(override *Block) *Block {
	rest := *b
	rest.Attributes = lists.Without(b.Attributes, func(a *Attribute) bool { return override.sets(a.Name) })
	rest.Blocks = slices.Clone(b.Blocks)
	for i, nested := range rest.Blocks {
		if nested.Type == "required_providers" {
			rest.Blocks[i] = nested.withoutArgumentsOf(override.Nested(nested.Type))
		}
	}
	return &rest
}

func (b *Block) sets(name string) bool { return b.Attribute(name) != nil || b.Nested(name) != nil }

func (f *Folder) index(block *Block) {
	switch block.Type {
	case "variable":
		f.Variables[block.Labels[0]] = block
	case "output":
		f.Outputs[block.Labels[0]] = block
	case "provider":
		f.Providers[providerName(block)] = block
	case "locals":
		for _, local := range block.Attributes {
			f.Locals[local.Name] = local
		}
	}
}

// All returns the top-level blocks of one type.
func (f *Folder) All(blockType string) []*Block {
	return (&Block{Blocks: f.Blocks}).AllNested(blockType)
}

// IsReusable reports whether the module can be one for others to call: it configures neither providers nor a backend.
func (f *Folder) IsReusable() bool {
	return len(f.Providers) == 0 && f.Backend() == nil
}

// Mentions reports whether the text of any of the folder's files has a word.
func (f *Folder) Mentions(word string) bool {
	return slices.ContainsFunc(f.parsed, func(file *parsedFile) bool { return bytes.Contains(file.text, []byte(word)) })
}

// Visit calls visit with each node of the arguments whose text has one of some words. Looking at text is far cheaper
// than looking at nodes.
func (f *Folder) Visit(words []string, visit func(hclsyntax.Node)) {
	promising := func(at hcl.Range) bool {
		text := at.SliceBytes(f.Files[at.Filename].Bytes)
		return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(text, []byte(word)) })
	}
	for _, block := range f.Blocks {
		// Only a block that is written in one piece has all its arguments between its braces.
		if !f.overridden && !block.Open.Empty() && !promising(hcl.RangeBetween(block.Open, block.Close)) {
			continue
		}
		block.Walk(func(argument *Attribute) {
			if promising(argument.Range) {
				_ = hclsyntax.VisitAll(argument.Expr, func(node hclsyntax.Node) hcl.Diagnostics {
					visit(node)
					return nil
				})
			}
		})
	}
}
