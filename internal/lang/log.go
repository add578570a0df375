package lang

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/lists"
)

// A result often has to say what it was made from: which inputs, so that a search can vary just those, and whether a
// secret is among them. Values do not carry that. Instead, each read adds a note to a log:
//
//	var.create ? var.name : "none"
//
// leaves a note for create, and one for name if create is true. Whoever asks takes a mark before evaluating, and reads
// the notes since the mark afterwards. A Thunk keeps the notes of its value, and adds them again for each later reader.

// A Log holds what the evaluation under way rests on. The zero Log is empty.
type Log struct {
	notes []*Note
	stamp int
	// observer leaves notes of its own. It may be nil.
	observer Observer
}

// Mark returns the position of the next note.
func (l *Log) Mark() int { return len(l.notes) }

// Add appends notes.
func (l *Log) Add(notes ...*Note) { l.notes = append(l.notes, notes...) }

// Since returns the notes after a mark. They are valid until the log changes.
func (l *Log) Since(mark int) []*Note { return l.notes[mark:] }

// Between is Since, up to a second mark.
func (l *Log) Between(from, to int) []*Note { return l.notes[from:to] }

// Truncate drops the notes after a mark.
func (l *Log) Truncate(mark int) { l.notes = l.notes[:mark] }

// Forget drops a stretch that turned out not to matter to the result.
func (l *Log) Forget(from, to int) { l.notes = append(l.notes[:from], l.notes[to:]...) }

// Drop takes out those of the notes after a mark that pass a test.
func (l *Log) Drop(mark int, test func(*Note) bool) {
	l.Truncate(mark + len(slices.DeleteFunc(l.Since(mark), test)))
}

// Compact drops the repeats among the notes after a mark, and returns what is left of those.
func (l *Log) Compact(mark int) []*Note {
	l.stamp++
	kept := l.notes[:mark]
	for _, n := range l.notes[mark:] {
		if n.seen != l.stamp {
			n.seen = l.stamp
			kept = append(kept, n)
		}
	}
	l.notes = kept
	return kept[mark:]
}

// A Note is something that a result rests on. Notes travel with the values that are computed from them, through
// locals, variables and outputs. Two are the same when they are the same pointer.
type Note struct {
	Kind NoteKind
	// Of is the premise of a Read or a Suggestion, for whoever made the note.
	Of Premise
	// Leaf is set when a leafRead went through a hash, and is the note as it was before.
	Leaf *Note

	// tracked is set on a Secret that comes from files that git tracks. An address may show it as a key.
	tracked bool
	hashed  *Note
	seen    int
}

// NoteKind says what a Note records.
type NoteKind int

const (
	// Read is the read of an input. What rests on it is computed again once its premise no longer holds.
	Read NoteKind = iota
	// Suggestion is a Watcher's remark, which has no say in the result.
	Suggestion
	// Secret is the read of a value that no message may show: a sensitive one, an input, or one from a file that git
	// does not track.
	Secret
	// leafRead is the read of a known scalar or of a file, under Options.Leaves.
	leafRead
)

// A Premise is the value that an input had when it was read.
type Premise interface {
	// Holds reports whether the input still has it.
	Holds() bool
}

func allHold(notes []*Note) bool {
	for _, n := range notes {
		if n.Kind == Read && !n.Of.Holds() {
			return false
		}
	}
	return true
}

// Has reports whether some notes include one of a kind.
func Has(notes []*Note, kind NoteKind) bool {
	return slices.ContainsFunc(notes, func(n *Note) bool { return n.Kind == kind })
}

// hidesKeys reports whether what rests on some notes may not be shown even as a key in an address.
func hidesKeys(notes []*Note) bool {
	return slices.ContainsFunc(notes, func(n *Note) bool { return n.Kind == Secret && !n.tracked })
}

// NoteSecret records that what is being computed may not be shown.
func (in *Interpreter) NoteSecret() { in.log.Add(in.secret) }

// Leaves returns a note for each known scalar and each file that was read since Begin, under Options.Leaves.
func (in *Interpreter) Leaves() []*Note {
	return lists.Filter(in.log.Compact(0), func(n *Note) bool { return n.Kind == leafRead })
}

// Peek does work that the result under way does not rest on, such as finding out a type, which no input changes.
func (in *Interpreter) Peek(work func()) {
	mark := in.log.Mark()
	doubts := in.doubts
	work()
	in.log.Truncate(mark)
	in.doubts = doubts
}

// decide returns decisive if one of n booleans is that, and then rests on that one alone: a && b is false for the
// reasons that a is, whatever b reads.
func (in *Interpreter) decide(decisive Bool, n int, operand func(int) Value) Value {
	var result Value = !decisive
	start := in.log.Mark()
	for i := range n {
		mark := in.log.Mark()
		switch v := operand(i); {
		case v == decisive:
			in.log.Forget(start, mark)
			return v
		case IsFailure(v):
			result = v
		case v != !decisive && !IsFailure(result):
			result = Anything
		}
	}
	return result
}

// markLeaf gives a note of its own to a known scalar that is made from no other, and reports whether it did.
func (in *Interpreter) markLeaf(t *Thunk) bool {
	if !in.options.Leaves || Has(t.rests, leafRead) {
		return false
	}
	_, scalar := TextOf(t.value)
	if scalar {
		t.rests = append(t.rests, &Note{Kind: leafRead})
	}
	return scalar
}

// dropLeaves takes out of the log the leaves since mark. They chose or carried a value, and are not in it.
func (in *Interpreter) dropLeaves(mark int) {
	if in.options.Leaves {
		in.log.Drop(mark, func(n *Note) bool { return n.Kind == leafRead })
	}
}

// hashLeaves records that the leaves since mark went through a hash.
func (in *Interpreter) hashLeaves(mark int) {
	for at, n := range in.log.Since(mark) {
		if n.Kind == leafRead && n.Leaf == nil {
			if n.hashed == nil {
				n.hashed = &Note{Kind: leafRead, Leaf: n}
			}
			in.log.notes[mark+at] = n.hashed
		}
	}
}
