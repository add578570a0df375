package model

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/config"
)

// What the text of a block settles, whatever the inputs are.

// SameInstances reports whether a resource has the instance keys of another, because it follows that one or repeats its
// count or for_each.
func SameInstances(r, other *config.Resource) bool {
	ours, theirs := r.Block.Repetition(), other.Block.Repetition()
	if ours == nil || theirs == nil {
		return ours == theirs
	}
	following := other.Key.String()
	if ours.Name == "count" {
		following = "length(" + following + ")"
	}
	return ours.Name == theirs.Name &&
		slices.Contains([]string{following, config.Format(theirs.Expr)}, config.Format(ours.Expr))
}

// TypeOf returns the key of a block in the catalogue's tables. That of a data source starts with "data.".
func TypeOf(r *config.Resource) string {
	if r.Mode == config.Managed {
		return r.Type
	}
	return string(r.Mode) + "." + r.Type
}
