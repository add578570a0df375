// Package phrase answers how names and numbers are put into English, for every message that the program prints.
package phrase

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
)

// Count returns "1 module" or "2 modules".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// List returns "a", "a and b" or "a, b and c".
func List(names []string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

// Shortened keeps the first few names, and has "2 more" for the rest. It keeps a single one that is left over.
func Shortened(names []string, few int) []string {
	if len(names) <= few+1 {
		return names
	}
	return append(slices.Clone(names[:few]), fmt.Sprintf("%d more", len(names)-few))
}

// FirstAndMore returns "a" or "a and 2 more".
func FirstAndMore(names []string) string {
	if len(names) == 1 {
		return names[0]
	}
	return fmt.Sprintf("%s and %d more", names[0], len(names)-1)
}

// Capitalized makes a clause open a sentence. It must start with an English word.
func Capitalized(clause string) string { return strings.ToUpper(clause[:1]) + clause[1:] }

// Lowered does the opposite.
func Lowered(sentence string) string { return strings.ToLower(sentence[:1]) + sentence[1:] }

// Line returns "file:line", with slashes.
func Line(at hcl.Range) string {
	return fmt.Sprintf("%s:%d", filepath.ToSlash(at.Filename), at.Start.Line)
}
