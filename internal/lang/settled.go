package lang

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lists"
)

// Settled returns what a value comes to if providers keep some arguments just as they are written. With a VPC whose
// block sets its cidr_block, this is then a known string:
//
//	cidrsubnet(aws_vpc.main.cidr_block, 8, 1)
//
// A value that stays unknown for another reason is returned as it is.
func (in *Interpreter) Settled(v Value, kept func(r *config.Resource, argument string) bool) Value {
	return in.settled(v, kept, map[Attribute]bool{})
}

// settled takes the attributes that are being read back, to which a cycle in the configuration would lead again.
func (in *Interpreter) settled(v Value, kept func(*config.Resource, string) bool, open map[Attribute]bool) Value {
	vague, unknown := v.(*Unknown)
	if !unknown || in.Spend(1) {
		return v
	}
	result := in.deeper(func() Value {
		switch term := vague.Term.(type) {
		case *Attribute:
			if written, set := in.ReadBack(v); set && !open[*term] && kept(term.Of.Resource, term.Name) {
				open[*term] = true
				defer delete(open, *term)
				return in.settled(written, kept, open)
			}
		case *Operation:
			return in.again(term, lists.Map(term.Args, func(arg Value) Value { return in.settled(arg, kept, open) }))
		}
		return v
	})
	if IsUnknown(result) || IsFailure(result) {
		return v
	}
	return result
}

// again carries an operation out with other arguments, if they are all known.
func (in *Interpreter) again(made *Operation, args []Value) Value {
	switch {
	case !slices.ContainsFunc(made.Args, IsUnknown) || slices.ContainsFunc(args, IsUnknown):
		return Anything
	case made.Op == OpTemplate:
		return in.concatenate(len(args), func(at int) Value { return args[at] })
	case made.Op == OpIndex:
		return in.Index(args[0], args[1])
	}
	return in.functions.apply(string(made.Op), args, in.log.Mark())
}
