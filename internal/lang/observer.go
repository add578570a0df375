package lang

// Which of the edited lines does this argument really read? Elements are computed only when they are read, so whoever
// sees each expression as it is evaluated can tell, by leaving a note where the edits are. Notes travel with the values
// that are computed from them.

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// An Observer is called with each expression that has been evaluated. It returns the value, perhaps from Flagged.
type Observer func(expr hclsyntax.Expression, s *Scope, v Value) Value

// Observe sets the observer. It must come before the first question.
func (in *Interpreter) Observe(observer Observer) { in.log.observer = observer }

// Flagged returns the same value, which adds a note to the log when the part at a path of keys and positions is read.
// Where the path cannot be followed, that is the last part on the way.
func (in *Interpreter) Flagged(v Value, path []string, note *Note) Value {
	if list, is := v.(*List); len(path) > 0 && (!is || !list.Set) {
		if at, found := positionOf(v, path[0]); found {
			_, items, _ := itemsOf(v)
			flagged := slices.Clone(items)
			flagged[at] = Later(func() Value { return in.Flagged(in.Force(items[at]), path[1:], note) })
			in.Spend(len(items))
			return withItems(v, flagged)
		}
	}
	in.log.Add(note)
	return v
}

// NotesOf asks a question with the usual allowance, and returns what its answer rests on, in the order of reading.
func (in *Interpreter) NotesOf(question func()) []*Note {
	in.BeginQuestion()
	question()
	return in.log.Since(0)
}
