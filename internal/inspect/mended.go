package inspect

// A base with a syntax error cannot be linted, so the commit that closes a brace would answer for every fault in its
// module. The base is mended instead. In the place of each file that does not parse, it gets those blocks of today's
// file whose words the broken one has too, in the same order. A block that only gained a bracket is then as old as the
// other files, and one that was really edited is missing, so that its faults are new.

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// mendedRevision returns an environment of a base that does not parse. It has no Tree if the base lacks the
// environment, or has another fault.
func (i *inspection) mendedRevision(environment string) Revision {
	texts := Texts{}
	for _, name := range i.filesInBase() {
		if _, err := i.Base.Files.Parse(name); err == nil {
			continue
		}
		if broken, err := i.Base.Files.ReadFile(name); err == nil {
			texts[oneName(i.Base.Files, name)] = i.mend(name, broken)
		}
	}
	if len(texts) == 0 {
		return Revision{}
	}
	tree, err := i.Tree.Earlier(texts.over(i.Base.Files), i.Tree.Dir)
	if err != nil {
		return Revision{}
	}
	environments, _ := i.EnvironmentsOf(tree)
	earlier, _ := named(environments, environment)
	return revisionOf(earlier)
}

// filesInBase names the files that the base may have of today's modules and environments.
func (i *inspection) filesInBase() []string {
	names := filesOf(i.Environments)
	for _, folder := range i.Tree.Folders() {
		// A folder that the base lacks has nothing to mend.
		found, _ := i.Base.Files.ModuleFiles(i.Tree.Path(folder.Dir))
		names = append(names, found...)
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// mend returns the parts of today's file that a broken one has too. JSON is taken whole or not at all.
func (i *inspection) mend(name string, broken []byte) []byte {
	var mended []byte
	if filepath.Ext(name) == ".json" {
		mended = []byte("{}")
	}
	today, err := i.Source.Files.Parse(name)
	if err != nil {
		return mended
	}
	earlier := wordsOf(broken)
	body, isNative := today.Body.(*hclsyntax.Body)
	if !isNative {
		if wordsOf(today.Bytes) == earlier {
			return today.Bytes
		}
		return mended
	}
	var parts []hcl.Range
	for _, argument := range body.Attributes {
		parts = append(parts, argument.Range())
	}
	for _, block := range body.Blocks {
		parts = append(parts, block.Range())
	}
	slices.SortFunc(parts, func(a, b hcl.Range) int { return a.Start.Byte - b.Start.Byte })
	for _, part := range parts {
		if text := part.SliceBytes(today.Bytes); strings.Contains(earlier, wordsOf(text)) {
			mended = append(append(mended, text...), '\n')
		}
	}
	return mended
}

var word = regexp.MustCompile(`[\pL\pN_-]+`)

// wordsOf returns the names and numbers in a text, each between spaces.
func wordsOf(text []byte) string {
	return " " + strings.Join(word.FindAllString(string(text), -1), " ") + " "
}
