package change

import (
	"slices"

	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/memo"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/plan"
)

// picks answers mayHoldAnother for one plan.
type picks struct {
	plan   *plan.Plan
	doomed map[*lang.Instance]bool
	// elements files the elements of each list by the instances that they have, since each of those is asked about.
	elements map[*lang.List]map[*lang.Instance][]lang.Value
}

// mayHoldAnother reports whether an unknown value picks what a holder has, and can pick an object that stays:
//
//	target_group_arn = aws_lb_target_group.web[var.live_slot].arn
//
// Deleting one of the groups then wedges only for some inputs. Replacing them all wedges for any.
func (all *picks) mayHoldAnother(link model.Link) bool {
	pick := picking{picks: all, in: all.plan.Base.Lang, held: link.Origin.Instance}
	return !all.plan.Holds(func() bool { return !pick.canAvoid(link.Written.Value, 0) })
}

// maxNesting ends the search in a value that holds itself, through a cycle in the configuration.
const maxNesting = 32

// picking is the search for a way in which a value has an object that stays, in the place of one that is doomed.
type picking struct {
	*picks
	in   *lang.Interpreter
	held *lang.Instance
}

// canAvoid takes a value that has, or may have, the held object.
func (k picking) canAvoid(v lang.Value, depth int) bool {
	if depth > maxNesting {
		return false
	}
	avoids := func(part lang.Value) bool { return k.canAvoid(part, depth+1) }
	if either, is := lang.TermOf[*lang.Choice](v); is {
		return slices.ContainsFunc(k.in.Options(either), func(option lang.Option) bool {
			return k.isAnother(option.Value) || k.has(option.Value) && avoids(option.Value)
		})
	}
	if attribute, is := lang.TermOf[*lang.Attribute](v); is {
		written, isSet := k.in.ReadBack(v)
		return attribute.Of != k.held && isSet && avoids(written)
	}
	// A list has all its elements at once, so each that has the object must be able to avoid it.
	having := k.elementsOf(v)[k.held]
	return len(having) > 0 && lists.All(having, avoids)
}

func (k picking) elementsOf(v lang.Value) map[*lang.Instance][]lang.Value {
	file := func() map[*lang.Instance][]lang.Value {
		filed := map[*lang.Instance][]lang.Value{}
		for _, entry := range k.in.Entries(v) {
			element := k.in.Force(entry.Item)
			instanceOf := func(origin lang.Origin) *lang.Instance { return origin.Instance }
			for _, origin := range lists.DistinctBy(k.in.Origins(element, lang.Elements), instanceOf) {
				filed[origin.Instance] = append(filed[origin.Instance], element)
			}
		}
		return filed
	}
	if list, is := v.(*lang.List); is {
		return memo.Get(&k.elements, list, file)
	}
	return file()
}

func (k picking) has(v lang.Value) bool {
	return slices.ContainsFunc(k.in.Origins(v, lang.Elements), func(o lang.Origin) bool { return o.Instance == k.held })
}

// isAnother reports whether a value has an object of the held type, and none that is doomed.
func (k picking) isAnother(v lang.Value) bool {
	origins := slices.DeleteFunc(k.in.Origins(v, lang.Elements), func(o lang.Origin) bool {
		return o.Instance == nil || o.Resource().Type != k.held.Resource.Type
	})
	return len(origins) > 0 && !slices.ContainsFunc(origins, func(o lang.Origin) bool { return k.doomed[o.Instance] })
}
