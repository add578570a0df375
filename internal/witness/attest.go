package witness

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

// This file tells a failure that is the author's from one that any module would have with an input that it is not meant
// for. Both are true, but a maintainer mends only the first.
//
//	has_zones = length(var.zones) > 0
//	first     = var.zones[0]
//
// The second line fails for zones = []. The first shows that the author expects that value, so the fault is theirs.
// Without the first line it is the caller's mistake.
//
// isAttested asks two things. Is there evidence for each value that the search chose? And is the failure of a kind that
// is the caller's even then, as when a feature is turned on without what it needs? docs/limits.md lists both.

// evidence is what in the configuration shows that its author expects a value.
type evidence int

const (
	byNothing evidence = iota
	// byDefault is a default, that of optional() too, a value from tfvars, or null where nullable = true is written
	// out.
	byDefault
	// byDeclaration is either value of a bool, and an object that is set.
	byDeclaration
	// byTest is either outcome of a comparison, a key of a table, or a key that is asked for.
	byTest
	// byValidation is the same in a validation.
	byValidation
)

// isFilling reports whether a choice is the least that a caller could give an input which is unset or empty.
func (c *choice) isFilling() bool {
	size, sized := c.size()
	isLeast := sized && size <= 1 || c.value.Latest() == lang.Number(1)
	fillsBlank := c.cell.asGiven().isBlank() && !c.isBlank()
	return isLeast && (fillsBlank || !isSet(c.cell.base))
}

func (c *choice) isMadeUp() bool { return c.madeUp }

// isChosen reports whether a value that was read is the search's, and not one as given.
func (c *choice) isChosen() bool { return c != c.cell.asGiven() || !isSet(c.cell.base) }

// isDefault reports whether a value that was read is a variable's default, or a part of it.
func (c *choice) isDefault() bool {
	isLeftToDefault := c.cell.input.kind == variableInput && !isSet(c.cell.input.outside)
	return isLeftToDefault && !c.isChosen() && !c.open
}

// isStandIn reports whether a choice is a string that stands for many others which would pass the same tests.
func (c *choice) isStandIn() bool { return !c.keyed && (c.madeUp || c.fragment) }

// guessesAShape reports whether a choice is a collection for an input without a type. It has only what one site needs,
// so the module may well fail on it sooner.
func (c *choice) guessesAShape() bool {
	isCollection := !isSet(c.constant) && !c.open
	return isCollection && (c.cell.untyped() || c.cell.mayBeRecord())
}

// overridesEnvironment reports whether a choice takes the place of a collection that tfvars or a flag gives. Whoever
// wrote that out has said what this environment consists of.
func (c *choice) overridesEnvironment() bool {
	return c.cell.isOutside() && c.cell.ty.IsCollectionType()
}

// hasMadeUpKeys reports whether a choice is a map with entries that the search named.
func (c *choice) hasMadeUpKeys() bool { return c.madeUp && c.keyed }

// relatesMadeUpKeys reports whether a choice would make up the keys of a second input. Maps that are used together
// refer to each other's entries by name, and it is for the caller to make them agree.
func (x *explorer) relatesMadeUpKeys(option *choice) bool {
	return option.hasMadeUpKeys() && slices.ContainsFunc(x.pinned, func(c *cell) bool {
		return c.input != option.cell.input && c.current.hasMadeUpKeys()
	})
}

// isAttested reports whether the author expects the inputs of the failure that has just been tried.
func (s *search) isAttested(changes []*choice) bool {
	found := s.failure
	operands := readsIn(found.log)
	guards := readsIn(found.guardLog)
	for _, read := range slices.Concat(operands, guards) {
		if read.isChosen() && !s.expects(read, operands, guards) {
			return false
		}
	}
	isTheCallersMistake := s.restsOnMadeUpString(found) || s.isUnsupportedKey(found) || s.picksFromCallersOwn(found)
	if isTheCallersMistake || !s.inTables(changes) {
		return false
	}
	isLeftOut := func(read *choice) bool { return s.isLeftOut(read, changes, found) }
	lacksWhatItNeeds := func(changed *choice) bool { return s.asksWithout(changed, changes, inputsOf(operands)) }
	return !slices.ContainsFunc(operands, isLeftOut) && !slices.ContainsFunc(changes, lacksWhatItNeeds)
}

// asksWithout reports whether a change asks for a feature, by giving its settings, while other inputs leave out what
// the feature needs. That is the author's fault only if the feature's guard looks at those inputs too, and gets it
// wrong.
func (s *search) asksWithout(changed *choice, changes []*choice, needed []*input) bool {
	isNeeded := func(in *input) bool { return slices.Contains(needed, in) }
	if len(needed) == 0 || isNeeded(changed.cell.input) || !changed.givesSettings() {
		return false
	}
	// Without the change, the log holds what keeps the guard shut.
	s.apply(pinsOf(lists.Without(changes, func(other *choice) bool { return other == changed })))
	return !s.try() && !slices.ContainsFunc(inputsOf(readsIn(s.log.Since(0))), isNeeded)
}

// givesSettings reports whether a choice fills a string or a list that is empty by default.
func (c *choice) givesSettings() bool {
	given := c.cell.asGiven()
	isEmptyByDefault := given.isBlank() && !given.open
	isSetting := !c.isBlank() && !c.isSwitch() && !c.hasMadeUpKeys()
	return isEmptyByDefault && isSetting
}

// expects reports whether something attests a value that the search chose.
func (s *search) expects(read *choice, operands, guards []*choice) bool {
	switch {
	case read.guessesAShape() || read.overridesEnvironment():
		return false
	case s.hasEvidence(read):
		return true
	case read.isStandIn():
		// A second made-up string is there to differ from the first, as in a reference to something that is not there.
		isFirstOther := func(c *cell) bool { return c.takesOtherNames() && read == c.madeUpText(c.ordinal) }
		return read.fragment || isFirstOther(read.cell)
	}
	// Code is written to be reached, so a guard attests the plainest value that opens it.
	opensGuard := slices.Contains(guards, read) || !slices.Contains(operands, read)
	return read.isFilling() && opensGuard
}

// takesOtherNames reports whether the root module expects a string that it does not mention. It does unless the names
// that it mentions already give each of its tests both outcomes.
func (c *cell) takesOtherNames() bool { return c.open || len(c.names) < 2 }

// namesOf returns the strings that the root module, or a test on the way to the site, knows a cell by.
func (s *search) namesOf(c *cell) []*choice {
	names := slices.Concat(c.names, s.candidatesOf(c))
	names = slices.DeleteFunc(names, func(option *choice) bool { return !option.isName() || !s.hasEvidence(option) })
	slices.SortFunc(names, func(a, b *choice) int { return cmp.Compare(a.handle.Value(), b.handle.Value()) })
	return slices.Compact(names)
}

func (s *search) isTested(option *choice) bool {
	return option.evidence >= byDeclaration || s.tested[option]
}

// restsOnMadeUpString reports whether the site fails only because of which string the search made up, as
// local.sizes[var.size] does for size = "sample".
func (s *search) restsOnMadeUpString(found siteFailure) bool {
	if found.null != nil {
		return false
	} else if !s.site.Form.Picks() {
		// A call that is given a string may be looking for it among the made-up ones.
		seeks := slices.ContainsFunc(found.operands, func(v lang.Value) bool {
			text, _ := v.(lang.Text)
			return text.S != "" || lang.IsUnknown(v)
		})
		return seeks && anyRead(found.log, (*choice).isMadeUp)
	}
	ofCollection := readsIn(found.log[:found.keyFrom])
	key, isText := found.operands[1].(lang.Text)
	switch size, _ := lang.SizeOf(found.operands[0]); {
	case !isText:
		return false
	case !s.isMadeUp(key, found):
		keys, keyed := found.operands[0].(*lang.Object)
		isMadeUp := func(key string) bool { return s.isMadeUp(lang.Text{S: key}, found) }
		return keyed && slices.ContainsFunc(keys.Keys, isMadeUp)
	case size == 0 && isWholeVariable(key) && slices.Contains(ofCollection, cellOf(key.From.Source).current):
		// A name that no entry has, in a table that is filtered by that very name.
		return true
	case size == 0 && !slices.ContainsFunc(ofCollection, (*choice).isCollection):
		// A switch emptied it, so no key would do.
		return false
	case lang.ProvenanceOf(found.operands[0]).Sizer == lang.ByLiteral:
		return true
	}
	// A key and a collection that come from the same input agree whatever it is, unless a filter is between them.
	ofKey := readsIn(slices.Concat(found.log[found.keyFrom:], found.guardLog))
	return !slices.ContainsFunc(ofCollection, func(read *choice) bool {
		if key.From != nil {
			return read.cell == cellOf(key.From.Source)
		}
		return read.madeUp && slices.Contains(ofKey, read)
	})
}

// isWholeVariable reports whether a text is made from a variable that is a string, and not from a key or an element of
// one.
func isWholeVariable(text lang.Text) bool {
	return text.From != nil && cellOf(text.From.Source).parent == nil && !cellOf(text.From.Source).current.keyed
}

func (c *choice) isCollection() bool { return c.cell.ty.IsCollectionType() || c.guessesAShape() }

// isMadeUp reports whether a text has in it a string that the search made up.
func (s *search) isMadeUp(text lang.Text, found siteFailure) bool {
	if text.From != nil {
		from := cellOf(text.From.Source).current
		isUnattestedFragment := from.fragment && from.isChosen() && !s.hasEvidence(from)
		showsTheWord := from.madeUp && s.madeUp.isIn(text.S)
		return isUnattestedFragment || showsTheWord
	}
	return s.madeUp.isIn(text.S) && anyRead(found.wholeLog(), (*choice).isMadeUp)
}

// isUnsupportedKey reports whether a name is missing from a table that is written out, or has only a stub of a row
// there. Such a table is the list of the names that are supported, unless a validation gives a longer one.
func (s *search) isUnsupportedKey(found siteFailure) bool {
	table, keyed := found.operands[0].(*lang.Object)
	if !keyed || found.cause != lang.MissingKey || table.Sizer != lang.ByLiteral {
		return false
	}
	return anyRead(found.log, func(read *choice) bool {
		return read.isChosen() && read.isName() && read.evidence != byValidation
	})
}

// picksFromCallersOwn reports whether what is too short is a collection as the caller gives it, or a string that was
// cut up. The caller can give a longer one, unless only switches and the names of modes size it, or a test shows that
// the author expects this one.
func (s *search) picksFromCallersOwn(found siteFailure) bool {
	if found.null != nil || lang.ProvenanceOf(found.operands[0]).Sizer != lang.ByInput {
		return false
	}
	size, _ := lang.SizeOf(found.operands[0])
	_, keyed := found.operands[0].(*lang.Object)
	reads := readsIn(found.log)
	picksAMode := func(read *choice) bool { return read.isSwitch() || read.isName() && s.isTested(read) }
	if len(reads) > 0 && lists.All(reads, picksAMode) {
		return false
	}
	isTestedSize := func(read *choice) bool {
		hasThatSize := !read.open && !read.cell.ty.IsObjectType() && read.measures(lang.Number(size))
		return hasThatSize && s.isTested(read)
	}
	hasOtherKeys := keyed && size > 0
	return hasOtherKeys || !slices.ContainsFunc(reads, isTestedSize)
}

// isLeftOut reports whether the failure is for want of an input that is null or empty by default. Such a default is
// expected with the other defaults, not with whatever the caller turns on that needs the input.
func (s *search) isLeftOut(read *choice, changes []*choice, found siteFailure) bool {
	c := read.cell
	if read != c.asGiven() || !read.isBlank() || c.filling() == nil {
		return false
	} else if _, sized := read.size(); s.isTested(read) && !sized {
		// A test shows that the author thought of its being unset. That a list is counted shows no such thing.
		return false
	}
	// To have an element at all, or just any value for what is required, turns nothing on.
	turnsOn := func(changed *choice) bool {
		isJustAnyValue := changed.cell.asGiven().open && !changed.isSwitch() && !changed.isName()
		return !c.isWithin(changed.cell) && !isJustAnyValue
	}
	if read.isNull() && !slices.ContainsFunc(changes, turnsOn) {
		return false
	}
	s.apply(pinsOf(append(slices.Clone(changes), c.filling())))
	if !s.try() {
		return true
	}
	before, _ := lang.SizeOf(found.operands[0])
	after, _ := lang.SizeOf(s.failure.operands[0])
	return after != before
}

// isCredible reports whether the failure that has just been tried says anything about the configuration, even as a
// caller's mistake. It does not when it rests on the search's own ignorance.
func (s *search) isCredible(changes []*choice) bool {
	found := s.failure
	for _, changed := range changes {
		if changed.cell.input.kind == outputInput && !s.mayAssume(changed, changes, found) {
			return false
		}
	}
	switch {
	case found.null != nil:
		return true
	case s.site.InValidation():
		// A validation that fails on a bad value rejects it, as it is meant to.
		return false
	case s.site.Form.isIndex():
		return true
	}
	// Of an input without a type the search knows no shape, and of a string no format.
	guesses := anyRead(found.wholeLog(), func(read *choice) bool { return read.isChosen() && read.guessesAShape() })
	return !guesses && !slices.ContainsFunc(found.operands, func(v lang.Value) bool {
		text, isText := v.(lang.Text)
		return isText && s.isMadeUp(text, found)
	})
}

// mayAssume reports whether an output of an unread module can be taken to have a value. It must open a guard, be the
// only one assumed, and have nothing to do with the rest of the failure.
func (s *search) mayAssume(output *choice, changes []*choice, found siteFailure) bool {
	others := inputsOf(slices.Concat(changes, readsIn(found.log)))
	others = slices.DeleteFunc(others, func(in *input) bool { return in == output.cell.input })
	assumesAnother := slices.ContainsFunc(others, func(in *input) bool { return in.kind == outputInput })
	if assumesAnother || !slices.Contains(readsIn(found.guardLog), output) {
		return false
	}
	call := output.cell.input.call
	s.log.Truncate(0)
	for _, argument := range call.Inputs() {
		for _, traversal := range argument.Expr.Variables() {
			s.textsIn(s.in.Eval(&hclsyntax.ScopeTraversalExpr{Traversal: traversal}, s.in.AnyInstance(call.Caller).Top))
		}
	}
	return !anyRead(s.log.Since(0), func(read *choice) bool { return slices.Contains(others, read.cell.input) })
}
