package config

import (
	"bytes"
	"slices"
)

// Search asks for top-level blocks, wherever in a repository they are.
type Search struct {
	// Block is the type of block. With Types, its first label must be one of those.
	Block string
	Types []string
	// Wanted is given each such block by itself, without its module.
	Wanted func(*Block) bool
}

// Finds reports whether a file has a block that the search wants. One that cannot be parsed has none.
func (s Search) Finds(files Files, name string) bool {
	file, err := files.read(name, forReuse)
	if err != nil || !bytes.Contains(file.text, []byte(s.Block)) {
		return false
	}
	return slices.ContainsFunc(file.blocks(), func(block *Block) bool {
		hasType := s.Types == nil || len(block.Labels) > 0 && slices.Contains(s.Types, block.Labels[0])
		return block.Type == s.Block && hasType && s.Wanted(block)
	})
}
