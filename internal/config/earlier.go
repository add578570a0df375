package config

// Earlier reads another revision of the same configuration, whose root module is then in dir. Where the two ask for the
// same source and version, they read the same copy of a remote module.
func (t *Tree) Earlier(files Files, dir string) (*Tree, error) {
	source := Source{Files: files, Dir: dir, Calls: t.source.Calls, Ignored: t.source.Ignored, Depth: t.source.Depth}
	return newLoader(source, t).load()
}

// WithRootOf returns an earlier revision as it would be with the root module of a later one.
func (t *Tree) WithRootOf(later *Tree) *Tree {
	l := newLoader(t.source, later)
	l.tree.Dir, l.tree.variant = later.Dir, t.variant
	return l.loadFrom(later.Root.Folder)
}

// laterCalls finds the calls of one revision that correspond to those of an earlier one.
type laterCalls struct {
	tree      *Tree
	byAddress map[string]*Call
	byOrigin  map[origin]*Call
}

// origin is what a call asks for.
type origin struct{ source, version string }

func (c *Call) origin() origin { return origin{c.Source, c.Version} }

func callsOf(tree *Tree) laterCalls {
	if tree == nil {
		return laterCalls{}
	}
	calls := laterCalls{tree, map[string]*Call{}, map[origin]*Call{}}
	for _, call := range tree.Calls() {
		calls.byAddress[call.Address()] = call
		if first := calls.byOrigin[call.origin()]; first == nil || first.Child == nil {
			calls.byOrigin[call.origin()] = call
		}
	}
	return calls
}

// find returns the call at the same address, and a call of the same source and version: that one, or, if the address
// is gone, any other, since the call may have been renamed.
func (c laterCalls) find(earlier *Call) (same, twin *Call) {
	if c.tree == nil {
		return nil, nil
	}
	switch same = c.byAddress[earlier.Address()]; {
	case same == nil:
		return nil, c.byOrigin[earlier.origin()]
	case same.origin() == earlier.origin():
		return same, same
	}
	return same, nil
}
