package plan

// A module call that gets a new label takes all its objects to new addresses:
//
//	-module "db"     { source = "./database" ... }
//	+module "orders" { source = "./database" ... }
//
// This file pairs the calls that have gone with those that are new, by their source and their arguments. Each object
// in the one then has its successor at the same place in the other.

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

// likelyRenamedCalls pairs each new module call with the one that has gone from the same caller, has the same source,
// and is not known to differ in an argument. A call with two such candidates is left out.
func (p builder) likelyRenamedCalls() map[*config.Call]*config.Call {
	formerly := map[*config.Call]*config.Call{}
	var visit func(before, after *config.Module)
	visit = func(before, after *config.Module) {
		gone, added := p.callsOnlyIn(before, after), p.callsOnlyIn(after, before)
		olds, news := map[*config.Call][]*config.Call{}, map[*config.Call]int{}
		index := callIndex{all: gone}
		if len(gone) > maxLookalikes && len(added) > 0 {
			index = p.indexCalls(gone)
		}
		for _, is := range added {
			for _, was := range p.callsLike(is, index) {
				isSettled := len(olds[is]) > 1 && news[was] > 1
				haveOneSource := was.Source == is.Source && was.Source != ""
				if !isSettled && haveOneSource && p.compareCalls(was, is) != lang.Different {
					olds[is] = append(olds[is], was)
					news[was]++
				}
			}
		}
		for _, is := range after.Calls {
			was := before.CallNamed(is.Name)
			if len(olds[is]) == 1 && news[olds[is][0]] == 1 {
				was = olds[is][0]
				formerly[is] = was
			}
			if was != nil && was.Child != nil && is.Child != nil {
				visit(was.Child, is.Child)
			}
		}
	}
	visit(p.Base.Tree.Root, p.Now.Tree.Root)
	return formerly
}

// callIndex files the calls that have gone by their arguments, so that a new one is not compared with them all.
type callIndex struct {
	all []*config.Call
	// byArgument has those whose argument is known, both by its value and by how it is written.
	byArgument map[callArgument][]*config.Call
	// vague has, for an argument that any of them knows, the others.
	vague map[string][]*config.Call
}

type callArgument struct{ name, value, source string }

func (p builder) indexCalls(gone []*config.Call) callIndex {
	index := callIndex{all: gone, byArgument: map[callArgument][]*config.Call{}, vague: map[string][]*config.Call{}}
	known := map[*config.Call]map[string]string{}
	for _, was := range gone {
		known[was] = p.knownInputs(p.Base, was)
		for name, text := range known[was] {
			value := callArgument{name: name, value: text}
			source := callArgument{name: name, source: config.Format(was.Attribute(name).Expr)}
			index.byArgument[value] = append(index.byArgument[value], was)
			index.byArgument[source] = append(index.byArgument[source], was)
			index.vague[name] = nil
		}
	}
	for name := range index.vague {
		for _, was := range gone {
			if _, is := known[was][name]; !is {
				index.vague[name] = append(index.vague[name], was)
			}
		}
	}
	return index
}

// knownInputs returns the arguments of a call that are known strings.
func (p builder) knownInputs(r Revision, call *config.Call) map[string]string {
	known := map[string]string{}
	p.Ask(func() {
		for _, input := range call.Inputs() {
			if text, is := r.Lang.Eval(input.Expr, r.Lang.AnyInstance(call.Caller).Top).(lang.Text); is {
				known[input.Name] = text.S
			}
		}
	})
	return known
}

// callsLike returns, in no order, the calls that are left by the argument which rules out most.
func (p builder) callsLike(is *config.Call, index callIndex) []*config.Call {
	if len(index.all) <= maxLookalikes {
		return index.all
	}
	fewest, count := [][]*config.Call{index.all}, len(index.all)
	for name, text := range p.knownInputs(p.Now, is) {
		vague, isFiled := index.vague[name]
		same := index.byArgument[callArgument{name: name, value: text}]
		alike := index.byArgument[callArgument{name: name, source: config.Format(is.Attribute(name).Expr)}]
		if left := len(vague) + max(len(same), len(alike)); isFiled && left < count {
			fewest = [][]*config.Call{vague, same, alike}
			count = left
		}
	}
	return lists.Distinct(slices.Concat(fewest...))
}

// callsOnlyIn returns the calls of a module that another lacks, apart from those that a moved or removed block names.
func (p builder) callsOnlyIn(module, other *config.Module) []*config.Call {
	return lists.Without(module.Calls, func(call *config.Call) bool {
		inside := config.Address{Module: append(module.Calling(), config.CallInstance{Name: call.Name})}
		return other.CallNamed(call.Name) != nil || p.Moves.Mentions(call.Address()) || p.Moves.Removal(inside) != nil
	})
}

// compareCalls compares the arguments of two calls. One that comes from a new object is not known to differ, since
// that object may have been renamed too.
func (p builder) compareCalls(was, is *config.Call) lang.Verdict {
	verdict := lang.Same
	believed := p.Ask(func() {
		for _, written := range slices.Concat(was.Attributes, is.Attributes) {
			old, next := was.Attribute(written.Name), is.Attribute(written.Name)
			switch {
			case slices.Contains([]string{"source", "version", "depends_on"}, written.Name):
			case old == nil || next == nil:
				verdict = max(verdict, lang.Unclear)
			case written == old && !config.ReadsAlike(old, next):
				before := p.Base.Lang.Eval(old.Expr, p.Base.Lang.AnyInstance(was.Caller).Top)
				after := p.Now.Lang.Eval(next.Expr, p.Now.Lang.AnyInstance(is.Caller).Top)
				relation := p.Compare(before, after)
				if relation != lang.Same && p.pending(after) != nil {
					relation = lang.Unclear
				}
				verdict = max(verdict, relation)
			}
			if verdict == lang.Different {
				return
			}
		}
	})
	if !believed {
		return lang.Different
	}
	return verdict
}

// withSameArguments keeps the pairs of calls whose arguments are surely the same, and files them by the old call.
func (p builder) withSameArguments(formerly map[*config.Call]*config.Call) map[*config.Call]*config.Call {
	renamed := map[*config.Call]*config.Call{}
	for _, is := range p.Now.Tree.Calls() {
		if was := formerly[is]; was != nil && p.compareCalls(was, is) == lang.Same {
			renamed[was] = is
		}
	}
	return renamed
}

// formerAddress returns where a new object was, if only the calls that lead to it have changed: they were renamed, or
// gained or lost count.
func (s *successorSearch) formerAddress(address config.Address) config.Address {
	address.Module = slices.Clone(address.Module)
	before, after := s.Base.Tree.Root, s.Now.Tree.Root
	for at, step := range address.Module {
		is := after.CallNamed(step.Name)
		was := s.likelyCalls[is]
		if was == nil {
			was = before.CallNamed(step.Name)
		}
		if was == nil || was.Child == nil {
			break
		}
		address.Module[at] = config.CallInstance{Name: was.Name, Key: impliedKey(step.Key, was.Block)}
		before = was.Child
		after = is.Child
	}
	return address
}

// removedUnreadCalls returns the calls of the base that were not read, and whose contents are surely deleted.
func (p builder) removedUnreadCalls() []*config.Call {
	return slices.DeleteFunc(p.Base.Tree.UnreadCalls(), func(call *config.Call) bool {
		hadInstances := func() bool { return len(p.Base.Lang.UnreadScopes(call)) > 0 }
		return p.Now.Tree.Counterpart(call) != nil || p.Moves.Mentions(call.Address()) || !p.Holds(hadInstances)
	})
}
