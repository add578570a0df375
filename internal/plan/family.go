package plan

// A successor is looked for among the objects that look alike from outside, such as all the KMS keys that come or go.
// When a thousand are renamed at once, ranking them all for each would be a million steps. A large family is therefore
// filed by each combination of the parts that two addresses can share. The few nearest to an object are then among the
// first few under the combinations that it has.

import (
	"cmp"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/config"
)

// family is the deleted and created objects of one type that agree in something.
type family struct {
	members []*Object
	// hasLostATwin is set once a member has been paired by its address alone, which leaves its twin looking like the
	// only candidate.
	hasLostATwin bool
	// filed and blocks are made for a large family, when it is first searched. filed has positions in members.
	filed  map[likenessKey][]int
	blocks map[Action]map[*config.Block]bool
}

// groupBy returns, for each object, all those of its type for which a function gives the same text.
func (p builder) groupBy(objects []*Object, describe func(*Object) string) map[*Object]*family {
	groups := map[[2]string][]*Object{}
	for _, o := range objects {
		p.Ask(func() {
			key := [2]string{o.Type(), describe(o)}
			groups[key] = append(groups[key], o)
		})
	}
	of := map[*Object]*family{}
	for _, group := range groups {
		f := &family{members: group}
		for _, o := range group {
			of[o] = f
		}
	}
	return of
}

// nearestFit returns the candidate that fits and whose address is most like an object's, unless two are equally so.
func (p builder) nearestFit(o *Object, f *family, action Action, fits func(*Object) bool) (nearest *Object, sole bool) {
	candidates, hidesBlocks := f.near(o, action)
	if !p.Ask(func() { p.Now.Lang.Spend(len(candidates)) }) {
		return nil, false
	}
	// Where a block has an instance in just the object's place, its other instances are for the object's siblings.
	inPlace, tried := map[*config.Block]*Object{}, 0
	for _, candidate := range candidates {
		isInPlace := candidate.Address.Key == o.Address.Key && slices.Equal(candidate.Address.Module, o.Address.Module)
		if isInPlace && tried < maxLookalikes {
			tried++
			if fits(candidate) {
				inPlace[candidate.Resource().Block] = candidate
			}
		}
	}
	candidates = slices.DeleteFunc(candidates, func(candidate *Object) bool {
		other := inPlace[candidate.Resource().Block]
		return other != nil && other != candidate
	})
	slices.SortStableFunc(candidates, func(a, b *Object) int { return cmp.Compare(likeness(o, b), likeness(o, a)) })
	for _, candidate := range candidates[:min(len(candidates), maxLookalikes)] {
		switch {
		case !fits(candidate):
		case nearest == nil:
			nearest = candidate
		case likeness(o, candidate) == likeness(o, nearest):
			return nil, false
		default:
			return nearest, false
		}
	}
	return nearest, len(candidates) <= maxLookalikes && !hidesBlocks
}

// likeness counts the parts that two addresses share.
func likeness(a, b *Object) int {
	haveOneKey := func(x, y config.CallInstance) bool { return x.Key == y.Key }
	count := 0
	for _, shared := range []bool{
		a.Address.Resource == b.Address.Resource,
		a.Address.Key == b.Address.Key,
		slices.Equal(a.Address.Module, b.Address.Module),
		slices.EqualFunc(a.Address.Module, b.Address.Module, haveOneKey),
	} {
		if shared {
			count++
		}
	}
	return count
}

// largeFamily is the size from which a family is filed.
const largeFamily = 64

// likenessKey is an action, and some of the parts of an address that likeness counts. shares says which.
type likenessKey struct {
	action Action
	shares int
	parts  [4]string
}

func likenessKeys(o *Object, action Action) (keys []likenessKey) {
	var moduleKeys strings.Builder
	for _, call := range o.Address.Module {
		moduleKeys.WriteString(call.Key.String() + ".")
	}
	parts := [...]string{o.Address.Resource.String(), o.Address.Key.String(), o.Address.Call(), moduleKeys.String()}
	for shares := range 1 << len(parts) {
		key := likenessKey{action: action, shares: shares}
		for at, part := range parts {
			if shares&(1<<at) != 0 {
				key.parts[at] = part
			}
		}
		keys = append(keys, key)
	}
	return keys
}

// near returns the members that still have an action, in their order. Of a large family it returns only enough to find
// those nearest to an object. hidesBlocks is then set unless they are all instances of one block.
func (f *family) near(o *Object, action Action) (candidates []*Object, hidesBlocks bool) {
	if len(f.members) < largeFamily {
		return withAction(f.members, action), false
	} else if f.filed == nil {
		f.file()
	}
	var positions []int
	for _, key := range likenessKeys(o, action) {
		positions = append(positions, f.firstUnder(key)...)
	}
	slices.Sort(positions)
	for _, at := range slices.Compact(positions) {
		candidates = append(candidates, f.members[at])
	}
	return candidates, len(candidates) > maxLookalikes && len(f.blocks[action]) > 1
}

func (f *family) file() {
	f.filed = map[likenessKey][]int{}
	f.blocks = map[Action]map[*config.Block]bool{Create: {}, Delete: {}}
	for at, o := range f.members {
		if blocks := f.blocks[o.Action]; blocks != nil {
			blocks[o.Resource().Block] = true
			for _, key := range likenessKeys(o, o.Action) {
				f.filed[key] = append(f.filed[key], at)
			}
		}
	}
}

// firstUnder returns one more position than can be compared in full, and forgets the paired members among them.
func (f *family) firstUnder(key likenessKey) (first []int) {
	filed, read := f.filed[key], 0
	for ; read < len(filed) && len(first) <= maxLookalikes; read++ {
		if f.members[filed[read]].Action == key.action {
			first = append(first, filed[read])
		}
	}
	if paired := read - len(first); paired > 0 {
		copy(filed[paired:], first)
		f.filed[key] = filed[paired:]
	}
	return first
}
