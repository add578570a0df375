package links

// No moved block reaches from one state into another. An object changes roots when one forgets it and the other imports
// it, and leaving out either half goes wrong:
//
//	                   the other root creates it     the other root imports it
//	this one deletes   made anew, or "exists"        deleted under its new owner
//	this one forgets   "already exists"              right
//
// The two are taken for one object when they make the same claim in the same account and region. Stores whose names the
// source does not show are too, if their blocks have the same name, since that mistake costs the data.

import (
	"slices"
	"strings"
	"unicode"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/plan"
)

// Move is an object that leaves this root for another, without the blocks that carry it over.
type Move struct {
	Object *plan.Object
	To     *Root
	// As is the resource that has it there.
	As *config.Resource
	// Imported is set when that root imports the object or has it already, and does not create it.
	Imported bool
	// Refused is set when a second create fails.
	Refused  bool
	Doubtful bool
}

// Moves returns those of a plan.
func (l *Links) Moves(change *plan.Plan) (moves []Move) {
	for _, o := range change.Objects {
		leaves := o.Action == plan.Forget || o.Action == plan.Delete && o.Rename == nil
		if !leaves || !o.Before.Sure() {
			continue
		}
		old := l.own[Base].object(change.Base.View, o.Before)
		if o.Store == nil && len(old.identities()) == 0 || !old.canBePlaced() {
			continue
		}
		move := l.moveOf(change, o, old)
		if move == nil {
			continue
		}
		if isCreatedTwice := move.Refused && !move.Imported; o.Action == plan.Delete || isCreatedTwice {
			moves = append(moves, *move)
		}
	}
	return moves
}

// moveOf returns nil unless just one other root takes the object.
func (l *Links) moveOf(change *plan.Plan, o *plan.Object, old *object) (move *Move) {
	candidates := l.repository.Changed()
	if o.Store != nil && old.isGlobal() {
		// Another root may have imported it in an earlier change, and no third can have such a name.
		candidates = slices.Concat(candidates, l.repository.With(Now, old.namesakes()))
	}
	for _, root := range l.others(candidates) {
		for _, next := range root.objects(old.typ()) {
			fits := sameObject(change, o, old, next)
			if fits < alike || !inOneStage(old.root, root) {
				continue
			}
			earlier, known := l.repository.Earlier(root)
			wasIt := func(was *object) bool {
				return sameObject(change, o, old, was) >= alike || was.id() == next.id() && fits != same
			}
			hadIt := earlier != nil && slices.ContainsFunc(earlier.alongside(root).objects(old.typ()), wasIt)
			imports := root.Tree.Moves().Imports(next.instance.Address())
			// Two roots that both had such an object are in two accounts, whatever their source says.
			if !known || hadIt && !imports && (!old.isGlobal() || fits != same) {
				return nil
			} else if move != nil && move.To.Name() != root.Name() {
				return nil
			}
			move = &Move{Object: o, To: root, As: next.instance.Resource, Imported: hadIt || imports}
			move.Refused = slices.ContainsFunc(old.identities(), isRefused) && fits == same
			move.Doubtful = fits != same || !next.instance.Sure()
		}
	}
	return move
}

func isRefused(identity catalog.Identity) bool {
	return identity.Refused || identity.Name != nil && !identity.Name.Overwrites
}

// sameObject says whether an object of another root is the one that leaves this root.
func sameObject(change *plan.Plan, o *plan.Object, old, next *object) fit {
	names := unclear
	for _, identity := range old.identities() {
		if identity.Name != nil || names == unclear {
			names = claimFit(old, next, identity.Arguments, identity.Scope)
		}
	}
	if paths := change.NamePaths(o.Before); o.Store != nil && len(paths) > 0 {
		names = claimFit(old, next, paths[:1], paths[1:])
	}
	isUnnamedTwin := names == unclear && o.Store != nil && old.instance.Resource.Name == next.instance.Resource.Name &&
		old.instance.Address().Key == next.instance.Address().Key && isWrittenAlike(old, next)
	if isUnnamedTwin {
		names = alike
	}
	if names < alike {
		return names
	}
	return min(names, old.placeFit(next))
}

// claimFit compares the values that two objects claim, and the scopes in which they do.
func claimFit(a, b *object, values, scope []catalog.Path) fit {
	result := same
	for _, path := range values {
		own := a.has(path...)
		result = min(result, compare(own, b.has(path...)).strict())
		if strings.Contains(string(own), string(madeUp)) {
			result = min(result, unclear)
		}
	}
	for _, path := range scope {
		result = min(result, compare(a.placing(path), b.placing(path)).lenient())
	}
	return result
}

// isWrittenAlike reports whether two objects set the same arguments, none of which is known to differ.
func isWrittenAlike(a, b *object) bool {
	own, _ := a.keys()
	others, _ := b.keys()
	return slices.Equal(own, others) && !slices.ContainsFunc(own, func(name string) bool {
		return compare(a.text(name), b.text(name)) == differs
	})
}

// namesakes finds the resources that spell out a part of an object's unique name, and nothing that differs from it. A
// name that is all variables is passed over, since every root that calls such a module would have to be loaded.
func (o *object) namesakes() config.Search {
	argument := o.uniqueName().Argument
	name := o.has(argument)
	if !name.isKnown() {
		return config.Search{}
	}
	return config.Search{Block: string(config.Managed), Types: []string{o.typ()}, Wanted: func(b *config.Block) bool {
		written := sketch(b).text(argument)
		return strings.ContainsFunc(strings.Join(written.pieces(), ""), unicode.IsLetter) &&
			compare(written, name) != differs
	}}
}
