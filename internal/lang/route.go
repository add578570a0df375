package lang

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/config"
)

// Hop is a module boundary that a value crosses, or a resource that it is read back from.
type Hop struct {
	// Call is nil for a resource.
	Call *config.Call
	// Name is an output of the call, or, with Input, a variable.
	Name    string
	Input   bool
	Through *config.Resource
}

// cross adds hops to the route of every reference in a value, as it is read.
func (in *Interpreter) cross(v Value, hops ...Hop) Value {
	if !in.options.Trace {
		return v
	}
	switch v := v.(type) {
	case *Unknown:
		return v.over(hops)
	case *Record:
		crossed := *v
		crossed.route = slices.Concat(v.route, hops)
		return &crossed
	case *List, *Object:
		_, items, _ := itemsOf(v)
		return withItems(v, in.eachItem(items, func(_ int, item Value) Value { return in.cross(item, hops...) }))
	}
	return v
}

func (u *Unknown) over(hops []Hop) *Unknown {
	if u.Term == nil || len(hops) == 0 {
		return u
	}
	crossed := *u
	crossed.Route = slices.Concat(u.Route, hops)
	return &crossed
}
