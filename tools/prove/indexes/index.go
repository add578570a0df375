package indexes

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"tflint-ruleset-lifecycle/tools/prove/source"
)

// use is one index, with the condition under which its author means it to be read. A nil guard is none.
type use struct {
	items collection
	key   string
	guard condition
}

// index writes one index into items. Nothing depends on the block that it is in, so its error can hide no other.
func (s *scope) index(items collection) {
	if s.Chance(60) {
		key := s.fixedKey(items)
		s.place(use{items, key, s.guard(items, key)})
		return
	}
	loop := s.drift(items.extent)
	if !items.extent.keyed() && s.Chance(15) {
		loop = counted(length(items.expression))
	}
	inBlock := s.Chance(65)
	u := use{items: items, key: loopKey(loop, inBlock)}
	if s.Chance(40) {
		u.guard = s.guard(items, u.key)
	}
	if inBlock {
		s.placeRepeated(u, loop)
	} else {
		s.emit(s.forExpression(u, loop))
	}
}

func loopKey(loop extent, inBlock bool) string {
	switch {
	case !inBlock:
		return "i"
	case loop.keyed():
		return "each.key"
	}
	return "count.index"
}

func (s *scope) fixedKey(items collection) string {
	switch keyed := items.extent.keyed(); {
	case keyed && s.Chance(25):
		return s.variable(colourKind)
	case keyed:
		return s.key()
	case s.Chance(10):
		return s.variable(sizeKind)
	case s.Chance(8):
		return "(" + length(items.expression) + " - 1)"
	}
	return s.oneOf("0", "0", "0", "1")
}

// guard returns a condition that is right, a little too weak, beside the point, or missing.
func (s *scope) guard(items collection, key string) condition {
	e := items.extent
	exact := s.both(e.gate, s.includes(e, key))
	switch s.IntN(16) {
	case 0, 1, 2:
		return nil
	case 3, 4:
		return s.condition()
	case 5, 6:
		return s.either(exact, s.condition())
	case 7:
		return s.both(exact, s.condition())
	case 8, 9:
		return s.includes(e, key)
	case 10, 11:
		return e.gate
	case 12:
		return s.exceeds(length(items.expression), "0")
	case 13:
		if e.keyed() {
			return s.has("keys("+items.expression+")", key)
		}
		return s.exceeds(length(items.expression), key)
	}
	return exact
}

// read spells the index itself.
func (s *scope) read(u use) string {
	if !u.items.extent.keyed() && s.Chance(20) {
		return fmt.Sprintf("element(%s, %s)%s", u.items.expression, u.key, u.items.attribute)
	}
	// OpenTofu takes the key in module.name.key for an output, and may read it before the module's instances exist.
	if name, err := strconv.Unquote(u.key); err == nil && s.Chance(30) && !strings.HasPrefix(u.items.expression, "module.") {
		return fmt.Sprintf("%s.%s%s", u.items.expression, name, u.items.attribute)
	}
	return fmt.Sprintf("%s[%s]%s", u.items.expression, u.key, u.items.attribute)
}

// guarded spells the index with its guard in the same expression.
func (s *scope) guarded(u use) string { return s.under(u.guard, s.read(u)) }

// under puts an expression that gives a string under a guard, which may be nil.
func (s *scope) under(guard condition, read string) string {
	if guard == nil {
		// Only try and can protect anything: the other functions have their arguments evaluated first.
		return fmt.Sprintf(s.oneOf("%s", "%s", "%s", "%s", "%s", `"name-${%s}"`, `coalesce(%s, "none")`, "one([%s])",
			`try(%s, "none")`, `can(%s)`, `(can(%[1]s) ? %[1]s : "none")`, `try(%[1]s, upper(%[1]s))`), read)
	}
	switch s.IntN(9) {
	case 0:
		return fmt.Sprintf("[for once in [1] : %s if %s]", read, guard(true))
	case 1:
		return fmt.Sprintf(`"%%{if %s}${%s}%%{else}none%%{endif}"`, guard(true), read)
	case 2:
		return fmt.Sprintf(s.oneOf(`(%s && %s != "")`, `(%s && %s != "")`, `(%[2]s != "" && %[1]s)`), guard(true), read)
	case 3:
		return fmt.Sprintf(`(%s || %s != "")`, guard(false), read)
	}
	return s.choose(guard, read, s.oneOf("null", `"none"`))
}

func (s *scope) forExpression(u use, loop extent) string {
	over := fmt.Sprintf("i in range(%s)", s.spell(loop))
	if loop.keyed() {
		over = "i, _ in " + s.spell(loop)
	}
	if u.guard != nil && s.Chance(60) {
		return fmt.Sprintf("[for %s : %s if %s]", over, s.read(u), u.guard(true))
	}
	return fmt.Sprintf(s.oneOf("[for %s : %s]", "[for %s : %s]", `"%%{for %s}${jsonencode(%s)}%%{endfor}"`), over, s.guarded(u))
}

// place puts an index that is read once under its guard.
func (s *scope) place(u use) {
	switch {
	case u.guard != nil && s.Chance(35):
		s.placeRepeated(use{items: u.items, key: u.key}, s.onlyIf(u.guard))
	case u.guard != nil && s.Chance(8):
		block, _ := s.Output(s.read(u))
		block.Require("precondition", referring(u.guard(true)))
	case s.Chance(12):
		s.delegate(u, s.child())
	default:
		s.emit(s.guarded(u))
	}
}

var reference = regexp.MustCompile(`[a-z]\.[a-z]`)

// referring gives a constant condition a reference, without which the engines refuse it in a condition block.
func referring(condition string) string {
	if reference.MatchString(condition) {
		return condition
	}
	return fmt.Sprintf(`(%s) && path.module != ""`, condition)
}

// placeRepeated puts an index in a resource or a module that has an instance for each of loop.
func (s *scope) placeRepeated(u use, loop extent) {
	if s.Chance(25) {
		child := s.child()
		child.Call.Set(s.repeat(loop))
		s.delegate(u, child)
		return
	}
	block, _ := s.Resource("terraform_data", "user")
	block.Set(s.repeat(loop))
	switch {
	case u.guard == nil:
		block.Set("input", s.read(u))
	case s.Chance(20):
		block.Set("input", s.read(u)).Lifecycle().Require("precondition", referring(u.guard(true)))
	default:
		block.Set("input", s.guarded(u))
	}
}

// delegate hands a child module the element, or else all that it needs to pick the element itself.
func (s *scope) delegate(u use, child *scope) {
	if s.Chance(30) {
		child.Receive(s.guarded(u))
		return
	}
	inner := use{items: u.items, key: child.Receive(u.key)}
	inner.items.expression = child.Receive(u.items.expression)
	if u.guard != nil {
		inner.guard = child.truth(child.Receive(u.guard(true)))
	}
	child.place(inner)
}

// emit puts an expression somewhere that a plan evaluates.
func (s *scope) emit(expression string) {
	// Whatever the value, this holds, so that only the index can fail.
	test := fmt.Sprintf(`jsonencode(%s) != ""`, expression)
	user := func() *source.Block {
		block, _ := s.Resource("terraform_data", "user")
		return block
	}
	switch s.IntN(10) {
	case 0, 1:
		s.Local(expression)
	case 2, 3, 4:
		s.Output(expression)
	case 5:
		user().Set("count", test+" ? 1 : 0")
	case 6:
		user().Lifecycle().Require(s.oneOf("precondition", "postcondition"), referring(test))
	case 7:
		s.Body.Add("check", s.NewName("check")).Require("assert", referring(test))
	default:
		user().Set("input", expression)
	}
}
