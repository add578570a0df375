package catalog

import (
	"math"
	"strings"

	"github.com/hashicorp/go-version"
)

// release is a version as one number, so that a range of versions is a pair of them.
type release int64

const (
	patch  release = 1
	minor          = 1000 * patch
	major          = 1000 * minor
	future release = math.MaxInt64
)

func releaseOf(v *version.Version) release {
	parts := v.Segments64()
	// Calendar versions and typos must not run over into the next part.
	part := func(at int) release { return release(min(parts[at], 999)) }
	return part(0)*major + part(1)*minor + part(2)*patch
}

// span is the releases from one up to, and without, another.
type span struct{ from, to release }

var (
	everyRelease  = span{0, future}
	newestRelease = span{future - 1, future}
)

func (s span) within(other span) bool { return other.from <= s.from && s.to <= other.to }

func (s span) overlaps(other span) bool { return s.from < other.to && other.from < s.to }

// admitted returns the releases that may be installed. With no constraint that is the newest, which init picks.
// Constraints that contradict each other say nothing.
func admitted(constraints version.Constraints) span {
	if len(constraints) == 0 {
		return newestRelease
	} else if all := spanOfAll(constraints); all.from < all.to {
		return all
	}
	return everyRelease
}

// AdmitsMinor returns a test of whether some constraints admit any release of a minor version, such as 1.5.
func AdmitsMinor(constraints version.Constraints) func(first, second int) bool {
	all := spanOfAll(constraints)
	return func(first, second int) bool {
		start := release(first)*major + release(second)*minor
		return max(all.from, start) < min(all.to, start+minor)
	}
}

func spanOfAll(constraints version.Constraints) span {
	all := everyRelease
	for _, constraint := range constraints {
		s := spanOf(constraint.String())
		all = span{max(all.from, s.from), min(all.to, s.to)}
	}
	return all
}

// Narrows reports whether later constraints admit only releases that earlier ones allowed too.
func Narrows(earlier, later version.Constraints) bool {
	return len(earlier) == 0 || len(later) > 0 && admitted(later).within(admitted(earlier))
}

// spanOf reads one constraint. go-version can test a version against it, but does not give its bounds.
func spanOf(constraint string) span {
	constraint = strings.TrimSpace(constraint)
	number := strings.TrimLeft(constraint, "<>=~! \t")
	named, err := version.NewVersion(number)
	if err != nil {
		return everyRelease
	}
	at := releaseOf(named)
	switch strings.TrimSpace(strings.TrimSuffix(constraint, number)) {
	case "", "=":
		return span{at, at + patch}
	case ">=":
		return span{at, future}
	case ">":
		return span{at + patch, future}
	case "<=":
		return span{0, at + patch}
	case "<":
		return span{0, at}
	case "~>":
		step := major
		if strings.Count(number, ".") > 1 {
			step = minor
		}
		return span{at, at - at%step + step}
	default:
		return everyRelease
	}
}

// versions reads the releases in which a fact holds. A declared one holds in all.
func (e entry) versions() span {
	if !e.has("versions") {
		return everyRelease
	}
	constraints, err := version.NewConstraint(e.text("versions"))
	if err != nil {
		e.invalid("versions", "must be a version constraint")
	}
	return admitted(constraints)
}
