package plan

// This file turns pairs of a deleted object and its successor into moved blocks, and decides which of those are sure.
// A block that pairs the wrong two objects hands one customer's data to another, so sure means one of:
//
//   - a block or a module call has a new label and the same arguments, and neither has another candidate;
//   - an object has a new key or index, and the same name in the cloud;
//   - a module call has gained or lost count.
//
// One block can move many objects, as from = module.a does. It is sure only if it is right for all of them.

import (
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/memo"
)

// Move is one moved block.
type Move struct {
	// In is the module of the new revision in which the block belongs, and From and To are addresses within it. They
	// are empty when they would show a key that may be secret.
	In       *config.Module
	From, To string
	// Target is the block in In that To leads to or through, and Source the address of the same for From, without keys.
	Target *config.Block
	Source string
	// Same is set when the source shows that both addresses mean the same objects. Otherwise only the author knows.
	Same bool
	// Sure is set when the block may be written without asking.
	Sure bool

	moves []*Object
	// from and to are the addresses from the root. whole is set when they name all the instances of a block.
	from, to []part
	whole    bool
}

// Rename is how a deleted object has been given a new address.
type Rename struct {
	*Move
	// Successor is the object that is created in its place.
	Successor *Object
	// Replacer is an argument that would replace the object even if it were moved, or nil.
	Replacer catalog.Path
}

// moveKey tells moves apart.
type moveKey struct{ from, to string }

// renamer turns successions into moves.
type renamer struct {
	builder
	found *successions
	// ruledOut has the deleted objects whose module is known to be another than that of the object which is like them.
	ruledOut map[*Object]bool
}

// noteRenames tells each deleted object what it was meant to become.
func (p builder) noteRenames(found *successions) {
	r := renamer{p, found, map[*Object]bool{}}
	moves := r.findMoves()
	for _, move := range moves {
		r.weighMove(move)
		for _, o := range move.moves {
			next := r.successionOf(o)
			o.Rename = &Rename{Move: move, Successor: next.successor}
			next.successor.Formerly = o
			if next.effect.least == Replace && next.effect.cause.Through == nil {
				o.Rename.Replacer = next.effect.cause.Argument
			}
		}
	}
	doubtRivals(moves)
	for _, o := range withAction(p.Objects, Delete) {
		o.Instead = found.of[o].successor
		if possible := found.possible[o]; len(possible) > 0 {
			o.Instead = possible[0].successor
		}
		o.Movable = o.Instead != nil && !r.ruledOut[o] && p.InOnePlace(o, o.Instead)
	}
	for _, was := range p.RemovedUnread {
		if is := found.calls[was]; is != nil && config.ReadsAlike(was.Repetition(), is.Repetition()) {
			from, to := was.Block.Address(), is.Block.Address()
			move := &Move{In: is.Caller, From: from, To: to, Target: is.Block, Source: from, Same: true, Sure: true}
			p.UnreadMoves = append(p.UnreadMoves, move)
		}
	}
}

// successionOf also takes the one new object of its type that a deleted store may be, however unlike the two are.
func (p renamer) successionOf(o *Object) succession {
	if possible := p.found.possible[o]; len(possible) == 1 && p.InOnePlace(o, possible[0].successor) {
		return possible[0]
	}
	return p.found.of[o]
}

// findMoves gives each deleted object that has a successor to itself the widest move that is right for all it covers.
func (p renamer) findMoves() (moves []*Move) {
	deleted := withAction(p.Objects, Delete)
	claims, under, created := map[*Object]int{}, map[string][]*Object{}, map[string]*Object{}
	for _, o := range deleted {
		claims[p.successionOf(o).successor]++
		for steps := partsOf(o.Address); len(steps) > 0; steps = steps[:len(steps)-1] {
			for _, prefix := range slices.Compact([]string{spell(steps), spell(withoutLastKey(steps))}) {
				under[prefix] = append(under[prefix], o)
			}
		}
	}
	for _, o := range p.Objects {
		if o.course() == Create {
			created[o.Address.ID()] = o
		}
	}
	known, wrong := map[moveKey]*Move{}, map[moveKey]bool{}
	for _, o := range deleted {
		found := p.successionOf(o)
		if found.successor == nil || claims[found.successor] > 1 {
			continue
		}
		move := p.widen(o, found.successor)
		isWrong := memo.Get(&wrong, move.key(), func() bool {
			return slices.ContainsFunc(under[spell(move.from)], func(other *Object) bool {
				return p.isWrongPair(other, created[spell(move.destinationOf(other))])
			})
		})
		if isWrong && !found.sameName {
			p.ruledOut[o] = true
			continue
		} else if isWrong {
			move = &Move{from: partsOf(o.Address), to: partsOf(found.successor.Address)}
		}
		if known[move.key()] == nil {
			p.spellMove(move, o, found.successor)
			known[move.key()] = move
			moves = append(moves, move)
		}
		known[move.key()].moves = append(known[move.key()].moves, o)
	}
	return moves
}

func (m *Move) key() moveKey { return moveKey{from: spell(m.from), to: spell(m.to)} }

// destinationOf returns the address to which a move takes an object that it covers.
func (m *Move) destinationOf(o *Object) []part {
	old := partsOf(o.Address)
	moved := slices.Concat(m.to, old[len(m.from):])
	if m.whole {
		moved[len(m.to)-1].key = old[len(m.from)-1].key
	}
	return moved
}

// isWrongPair reports whether a deleted object is known not to be a created one, which may be nil.
func (p renamer) isWrongPair(old, next *Object) bool {
	if next == nil {
		return false
	} else if found, has := p.found.of[old]; has {
		return found.successor != next
	}
	return p.found.areTwo(old, next)
}

// weighMove decides how well the source shows that a move is right.
func (p renamer) weighMove(move *Move) {
	sameName, sameArguments, isReplaced := false, true, false
	for _, o := range move.moves {
		found := p.successionOf(o)
		sameName = sameName || found.sameName && found.sole
		sameArguments = sameArguments && found.sole && found.effect.most == NoOp
		isReplaced = isReplaced || found.effect.least == Replace
	}
	first := move.moves[0]
	successor := p.successionOf(first).successor.After.Resource
	if inside := len(partsOf(first.Address)) - len(move.from); inside > 0 {
		was := callAbove(first.Before.Resource, inside)
		is := callAbove(successor, inside)
		sameArguments = p.found.calls[was] == is || p.Now.Tree.Counterpart(was) == is
	}
	sure := sameArguments
	if !slices.Equal(keysOf(move.from), keysOf(move.to)) {
		sure = sameName
	}
	move.Same = sure || sameName
	move.Sure = sure && !isReplaced && move.From != "" && !p.mayBeMovedTo(successor)
}

// keysOf returns the keys in an address. A sole instance is the same with or without [0].
func keysOf(parts []part) (keys []config.InstanceKey) {
	for _, step := range parts {
		if step.key != (config.InstanceKey{}) && step.key != (config.InstanceKey{Kind: config.CountKey}) {
			keys = append(keys, step.key)
		}
	}
	return keys
}

// doubtRivals takes the certainty from moves that start or end at one address, which an engine refuses.
func doubtRivals(moves []*Move) {
	ends := map[moveKey]int{}
	for _, move := range moves {
		ends[moveKey{from: spell(move.from)}]++
		ends[moveKey{to: spell(move.to)}]++
	}
	for _, move := range moves {
		if ends[moveKey{from: spell(move.from)}] > 1 || ends[moveKey{to: spell(move.to)}] > 1 {
			move.Same = false
			move.Sure = false
		}
	}
}

// spellMove chooses the module for a move that takes a deleted object to a new one, and writes its addresses.
func (p builder) spellMove(move *Move, o, next *Object) {
	move.In = p.Now.Tree.Root
	from, to := move.from, move.to
	inSource := isEdited(o.Before.Resource, next.After.Resource)
	for inSource && min(len(from), len(to)) > 1 && from[0] == to[0] {
		move.In = move.In.CallNamed(from[0].call).Child
		from = from[1:]
		to = to[1:]
	}
	move.Source = spell(withoutLastKey(from[:1]))
	move.Target = next.After.Resource.Block
	if to[0].call != "" {
		move.Target = move.In.CallNamed(to[0].call).Block
	}
	if isShown(o.Before, from) && isShown(next.After, to) {
		move.From = spell(from)
		move.To = spell(to)
	}
}

// isEdited reports whether a new address comes from the text of the modules on the way to it. Otherwise it comes from
// the keys that they are given, and the moved block is for the root to write.
func isEdited(old, next *config.Resource) bool {
	repeatAlike := func(was, is Level) bool { return config.ReadsAlike(was.Block.Repetition(), is.Block.Repetition()) }
	return old.Address() != next.Address() || !slices.EqualFunc(LevelsOf(old), LevelsOf(next), repeatAlike)
}

// part is one step of an address: a module call, or the resource.
type part struct {
	call     string
	resource config.Key
	key      config.InstanceKey
}

func partsOf(address config.Address) []part {
	var parts []part
	for _, call := range address.Module {
		parts = append(parts, part{call: call.Name, key: call.Key})
	}
	return append(parts, part{resource: address.Resource, key: address.Key})
}

func withoutLastKey(parts []part) []part {
	parts = slices.Clone(parts)
	parts[len(parts)-1].key = config.InstanceKey{}
	return parts
}

func spell(parts []part) string {
	steps := make([]string, len(parts))
	for at, p := range parts {
		if p.call == "" {
			steps[at] = p.resource.String() + p.key.String()
		} else {
			steps[at] = "module." + p.call + p.key.String()
		}
	}
	return strings.Join(steps, ".")
}

// widen turns the move of one instance into that of its module call or its resource, where all of that has moved.
func (p builder) widen(old, next *Object) *Move {
	from, to := partsOf(old.Address), partsOf(next.Address)
	shared := 0
	for shared < min(len(from), len(to))-1 && from[len(from)-1-shared] == to[len(to)-1-shared] {
		shared++
	}
	gone, added := old.Declared == nil, p.isNew(next.After.Resource)
	if shared > 0 {
		was, is := callAbove(old.Before.Resource, shared), callAbove(next.After.Resource, shared)
		rekeyed := p.Now.Tree.Counterpart(was) == is
		gone = p.Now.Tree.Counterpart(was) == nil
		added = p.IsNewCall(is)
		if was.Source != is.Source || !rekeyed && (!gone || !added) {
			return &Move{from: from, to: to}
		}
		from = from[:len(from)-shared]
		to = to[:len(to)-shared]
	}
	if gone && added && from[len(from)-1].key == to[len(to)-1].key {
		return &Move{from: withoutLastKey(from), to: withoutLastKey(to), whole: true}
	}
	return &Move{from: from, to: to}
}

// callAbove returns the call that many levels above a resource.
func callAbove(r *config.Resource, levels int) *config.Call {
	call := r.Module.Call
	for range levels - 1 {
		call = call.Caller.Call
	}
	return call
}

// IsNewCall reports whether the base surely lacks a call of the new revision.
func (p *Plan) IsNewCall(call *config.Call) bool {
	caller, hidden := p.Base.Tree.Locate(call.Caller.Calling())
	return !hidden && (caller == nil || caller.CallNamed(call.Name) == nil)
}

func (p builder) isNew(r *config.Resource) bool {
	return !slices.ContainsFunc(p.Declares[r], func(o *Object) bool { return o.course() != Create })
}

// isShown reports whether each key that is left in some parts of an instance's address may be printed.
func isShown(instance *lang.Instance, parts []part) bool {
	return !slices.ContainsFunc(parts, func(p part) bool {
		isHidden := p.key.Kind == config.EachKey && slices.Contains(instance.Address().Hidden, p.key.Name)
		return isHidden || p.key.Kind == config.AnyKey
	})
}
