package lang

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/config"
)

// A library call cannot be stopped part way, so its cost is told beforehand.

var (
	hugeWidth    = regexp.MustCompile(`%[-+# 0-9.]*[0-9]{6}`)
	hugeExponent = regexp.MustCompile(`^[-+]?[0-9.]+[eE][-+]?[0-9]{4,}$`)
)

// setElementCost is the steps charged for an element of a go-cty set, which is hashed and sorted many times over.
const setElementCost = 100

// outgrows returns the limit that a call may pass, where finding that out by the call would cost too much.
func (fn *functions) outgrows(name string, args []Value) Limit {
	first, _ := argument[Text](args, 0)
	second, _ := argument[Text](args, 1)
	switch name {
	case "format", "formatlist":
		if hugeWidth.MatchString(first.S) || slices.ContainsFunc(args, spellsHugeNumber) {
			return LimitText
		}
	case "indent":
		spaces, _ := argument[Value](args, 0)
		if width, _ := fn.toNumber(spaces).(Number); int(width)*(1+strings.Count(second.S, "\n")) > MaxText {
			return LimitText
		}
	case "ceil", "floor", "range", "cidrhost", "cidrsubnet":
		if slices.ContainsFunc(args, spellsHugeNumber) {
			return LimitText
		}
	case "setunion", "setintersection", "setsubtract":
		for _, arg := range args {
			size, _ := SizeOf(arg)
			fn.Spend(size * setElementCost)
		}
	case "split":
		if strings.Count(second.S, first.S) > maxElements {
			return limitElements
		}
	case "regex":
		return fn.spendMatching(first.S, len(second.S), 1)
	case "regexall":
		return fn.spendMatching(first.S, len(second.S), len(second.S))
	case replaceMatches:
		return fn.spendMatching(second.S, len(first.S), len(first.S))
	case "jsondecode", "yamldecode":
		return Limit(config.DataLimit(name, first.S))
	}
	return ""
}

func spellsHugeNumber(v Value) bool {
	text, _ := v.(Text)
	return hugeExponent.MatchString(text.S)
}

// Matching runs each instruction of a pattern on each byte at most once for each search. maxMatchWork such moves take
// about a tenth of a second.
const (
	maxMatchWork = 20_000_000
	movesPerStep = 16
	// shortMatch is the product of two lengths below which the pattern is not worth compiling twice.
	shortMatch = 4096
)

// spendMatching charges for some searches of a pattern in a text, unless they could take too long.
func (fn *functions) spendMatching(pattern string, length, searches int) Limit {
	if len(pattern)*length < shortMatch && !strings.Contains(pattern, "{") {
		return ""
	}
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return ""
	}
	program, err := syntax.Compile(parsed.Simplify())
	if err != nil {
		return ""
	}
	// A search for each match can read on to the end of the text only if the pattern has no bound on its length.
	if !isUnbounded(parsed) {
		searches = min(searches, len(program.Inst))
	}
	work := float64(len(program.Inst)) * float64(length) * float64(1+searches/2)
	if work > maxMatchWork {
		return limitPattern
	}
	fn.Spend(int(work) / movesPerStep)
	return ""
}

func isUnbounded(pattern *syntax.Regexp) bool {
	hasNoMost := pattern.Op == syntax.OpRepeat && pattern.Max < 0
	repeats := hasNoMost || pattern.Op == syntax.OpStar || pattern.Op == syntax.OpPlus
	return repeats || slices.ContainsFunc(pattern.Sub, isUnbounded)
}
