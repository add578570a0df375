package catalog

import (
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"tflint-ruleset-lifecycle/internal/lists"
)

// These are the functions of the condition language that put values in order: by length, as parts of a whole, or as
// versions.

// longer says whether a text has more characters than a limit. Its known parts may be enough.
func longer(v, limit Value) Answer {
	most, err := strconv.Atoi(limit.Text)
	switch {
	case err != nil:
		return CannotTell
	case utf8.RuneCountInString(v.Text)-strings.Count(v.Text, Gap) > most:
		return Yes
	case strings.Contains(v.Text, Gap):
		return CannotTell
	}
	return No
}

// within reports whether one range of addresses lies inside another.
func within(a, b Value) Answer {
	inner, errInner := netip.ParsePrefix(a.Text)
	outer, errOuter := netip.ParsePrefix(b.Text)
	if errInner != nil || errOuter != nil {
		return CannotTell
	}
	return answer(outer.Bits() <= inner.Bits() && outer.Contains(inner.Addr()))
}

// subset reports whether each element of one list is in another.
func subset(values [][]Value) Answer {
	elements := lists.Without(values[0], func(v Value) bool { return v.Set == No })
	return Yes - some(elements, func(element Value) Answer {
		// What is not known may be a whole list, and an empty one.
		if strings.Contains(element.Text, Gap) {
			return CannotTell
		}
		return Yes - some(values[1], func(other Value) Answer { return equal(element, other) })
	})
}

// Clouds spell versions in many ways: 15.12, POSTGRES_15, 8.0.mysql_aurora.3.05.2, 1.30.5-gke.1014003. All of them are
// put in order by their numbers, from the left. A version that stops early, such as 15, stands for any that starts so,
// and is neither before nor after 15.8. A whole number is a version with one part.

// A number that runs into a letter, as 10Gi does, has a unit and is no version.
var (
	versionPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\D*)(\d+(?:[._-]\D*\d+)*)(?:[._-]\D*)?$`)
	})
	numberPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+`) })
)

// parseVersion returns the text before the first number, and the numbers. They are nil for what is no version.
func parseVersion(text string) (name string, numbers []int) {
	match := versionPattern().FindStringSubmatch(text)
	if match == nil || strings.Contains(text, Gap) {
		return "", nil
	}
	for _, digits := range numberPattern().FindAllString(match[2], -1) {
		number, err := strconv.Atoi(digits)
		if err != nil {
			return "", nil
		}
		numbers = append(numbers, number)
	}
	return match[1], numbers
}

// ofVersions makes a test of two versions, which is given as many numbers of each as both have.
func ofVersions(holds func(a, b []int) bool) test {
	return ofSomePair(func(a, b Value) Answer {
		if a.Set == No || b.Set == No {
			return No
		}
		firstName, first := parseVersion(a.Text)
		secondName, second := parseVersion(b.Text)
		shared := min(len(first), len(second))
		if shared == 0 || firstName != secondName {
			return CannotTell
		}
		return answer(holds(first[:shared], second[:shared]))
	})
}

func less(a, b []int) bool { return slices.Compare(a, b) < 0 }

func lessMajor(a, b []int) bool { return a[0] < b[0] }

func lessMinor(a, b []int) bool {
	parts := min(len(a), 2)
	return less(a[:parts], b[:parts])
}

func skipsMinor(a, b []int) bool { return len(a) > 1 && a[0] == b[0] && b[1] > a[1]+1 }
