package catalog

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"tflint-ruleset-lifecycle/internal/lists"
)

// NameLimit is what a provider or its cloud refuses in the name of an object, or in a prefix for one.
type NameLimit struct {
	Argument Path
	// Min and Max bound its length. Zero is no bound.
	Min, Max int
	// LongerInParts is true when Max does not bound a name that has any of PartSeparators.
	LongerInParts bool
	// Nowhere has the characters that it may not have at all, NotFirst and NotLast those that it may not have at an
	// end, and NotTwice those of which two may not stand in a row.
	Nowhere, NotFirst, NotLast, NotTwice []Character
	RefusedBy                            Stage
	// ExceptIn is a region in which the limit does not hold, or "".
	ExceptIn string
	// Dated is true when other releases of the provider have another limit.
	Dated bool

	versions span
}

// PartSeparators are what stands between the parts of a domain, a path or an ARN.
const PartSeparators = "./:"

// Stage is the first step that refuses a value which it knows.
type Stage int

// The stages, in the order in which they come.
const (
	ByValidate Stage = iota
	ByPlan
	// ByCreate is the provider, before it calls the cloud, and ByApply the cloud.
	ByCreate
	ByApply
)

func (s Stage) String() string { return [...]string{"validate", "plan", "create", "apply"}[s] }

var stages = vocabulary[Stage]{"validate": ByValidate, "plan": ByPlan, "create": ByCreate, "apply": ByApply}

// Character is a kind of character that a name may be refused for.
type Character struct {
	// Word names it in the table and in a declaration, and Noun in a message.
	Word, Noun string
	// From and To are the first and the last of the kind.
	From, To rune
}

// Characters has the kinds that names are usually put together from. Any other character is taken to be allowed.
var Characters = []Character{
	{"upper", "a capital letter", 'A', 'Z'},
	{"digit", "a digit", '0', '9'},
	{"hyphen", "a hyphen", '-', '-'},
	{"underscore", "an underscore", '_', '_'},
	{"dot", "a dot", '.', '.'},
	{"space", "a space", ' ', ' '},
	{"slash", "a slash", '/', '/'},
	{"colon", "a colon", ':', ':'},
	{"at", "an @", '@', '@'},
	{"asterisk", "an asterisk", '*', '*'},
}

func (c Character) has(r rune) bool { return c.From <= r && r <= c.To }

// Breach is one way in which a name breaks a limit.
type Breach struct {
	Kind BreachKind
	// Character is the one that is refused, unless the length is.
	Character Character
}

// BreachKind says which field of a NameLimit is broken.
type BreachKind int

// The kinds of Breach.
const (
	TooLong BreachKind = iota
	HasRefused
	TooShort
	StartsWithRefused
	EndsWithRefused
	RepeatsRefused
)

// Breaches returns the ways in which a name breaks the limit, whatever each Gap in it stands for.
func (l NameLimit) Breaches(name string) []Breach {
	var found []Breach
	length := utf8.RuneCountInString(strings.ReplaceAll(name, Gap, ""))
	isUnbounded := l.Max == 0 || l.LongerInParts && strings.ContainsAny(name, PartSeparators+Gap)
	if !isUnbounded && length > l.Max {
		found = append(found, Breach{Kind: TooLong})
	}
	look := func(kind BreachKind, refused []Character, isThere func(Character) bool) {
		for _, c := range refused {
			if isThere(c) {
				found = append(found, Breach{kind, c})
			}
		}
	}
	look(HasRefused, l.Nowhere, func(c Character) bool { return strings.ContainsFunc(name, c.has) })
	if length < l.Min && !strings.Contains(name, Gap) {
		found = append(found, Breach{Kind: TooShort})
	}
	first, _ := utf8.DecodeRuneInString(name)
	last, _ := utf8.DecodeLastRuneInString(name)
	look(StartsWithRefused, l.NotFirst, func(c Character) bool { return c.has(first) })
	look(EndsWithRefused, l.NotLast, func(c Character) bool { return c.has(last) })
	look(RepeatsRefused, l.NotTwice, func(c Character) bool { return c.standsTwiceIn(name) })
	return found
}

func (c Character) standsTwiceIn(name string) bool {
	previous := utf8.RuneError
	for _, r := range name {
		if c.has(previous) && c.has(r) {
			return true
		}
		previous = r
	}
	return false
}

// NameLimits returns the limits on the names of a type, in the newest release that is admitted: the one that init
// picks. Those that a user declares for an argument take the place of the built-in ones.
func (c *Catalog) NameLimits(typ string) []NameLimit {
	all := nameLimitsTopic.restated(c, typ, func(l NameLimit) Path { return l.Argument })
	return lists.Filter(all, func(limit NameLimit) bool {
		end := c.admits(typ).to
		return span{end - patch, end}.within(limit.versions)
	})
}

func readNameLimit(e entry) NameLimit {
	e.require("argument")
	limit := NameLimit{
		Argument:      e.path("argument"),
		Min:           e.positive("min"),
		Max:           e.positive("max"),
		LongerInParts: e.flag("longer_in_parts"),
		Nowhere:       e.characters("nowhere"),
		NotFirst:      e.characters("not_first"),
		NotLast:       e.characters("not_last"),
		NotTwice:      e.characters("not_twice"),
		RefusedBy:     choice(e, "refused_by", stages, "apply"),
		ExceptIn:      e.text("except_in"),
		Dated:         e.has("versions"),
		versions:      e.versions(),
	}
	if limit.Max > 0 && limit.Min > limit.Max {
		e.invalid("min", "must not be above max")
	}
	return limit
}

func (e entry) characters(field string) []Character {
	var found []Character
	for _, word := range e.list(field) {
		if at := slices.IndexFunc(Characters, func(c Character) bool { return c.Word == word }); at >= 0 {
			found = append(found, Characters[at])
		} else {
			e.invalid(field, fmt.Sprintf("must have %s, not %q", alternatives(WordsFor(Characters)), word))
		}
	}
	return found
}

// WordsFor returns the Word of each.
func WordsFor(characters []Character) []string {
	return lists.Map(characters, func(c Character) string { return c.Word })
}
