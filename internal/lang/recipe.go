package lang

// A Terragrunt unit may give a variable a value that only a run can know:
//
//	inputs = { name = "orders-${get_aws_account_id()}" }
//
// The module sees an input that is not known, in the base as well as now, and would take the two for the same even
// if "orders" had been edited. So such an input comes with a recipe: the operations and the known operands that it is
// made of, in order. Two unknown inputs are the same only if their recipes are.

import "strconv"

// Recipe returns the steps by which a value is made. They may hold secrets, and are only for comparing.
func (in *Interpreter) Recipe(v Value) []string {
	r := recipe{in: in, begins: map[Term]int{}}
	r.add(v)
	return r.steps
}

type recipe struct {
	in    *Interpreter
	steps []string
	// begins has the first step of each term, which stands for it when it comes again.
	begins map[Term]int
}

func (r *recipe) add(values ...Value) {
	r.steps = append(r.steps, "(")
	for _, v := range values {
		if !r.in.Spend(1) {
			r.in.descend(func() { r.addOne(v) })
		}
	}
	r.steps = append(r.steps, ")")
}

func (r *recipe) addOne(v Value) {
	if vague, unknown := v.(*Unknown); unknown {
		r.addTerm(vague)
	} else if keys, items, isCollection := itemsOf(v); isCollection {
		r.steps = append(r.steps, keys...)
		r.add(r.in.ForceAll(items)...)
	} else {
		text, _ := TextOf(v)
		r.steps = append(r.steps, text)
	}
}

func (r *recipe) addTerm(v *Unknown) {
	if first, again := r.begins[v.Term]; again {
		r.steps = append(r.steps, "#"+strconv.Itoa(first))
		return
	}
	r.begins[v.Term] = len(r.steps)
	switch term := v.Term.(type) {
	case *Input:
		r.steps = append(r.steps, term.Name, term.Recipe)
	case *Operation:
		r.steps = append(r.steps, string(term.Op))
		r.add(term.Args...)
	case *Choice:
		r.add(term.By.Args...)
		for _, option := range r.in.Options(term) {
			r.add(option.Value)
		}
	case *Several:
		r.add(term.By.Args...)
		for _, entry := range r.in.Entries(v) {
			r.add(entry.Key, r.in.Force(entry.Item))
		}
	}
}
