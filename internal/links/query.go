package links

// A data source that looks an object up makes a query: some terms, each of which the object must meet.
//
//	data "aws_security_group" "nfs" {
//	  vpc_id = data.aws_vpc.main.id   # narrows the search, and may be unknown
//	  filter {
//	    name   = "tag:Role"           # a term, which must be known
//	    values = ["nfs"]
//	  }
//	}
//
// The catalogue says which arguments are terms. A parameter is found in the same way, and also hands over its value.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
)

const tagsArgument = "tags"

type query struct {
	catalog.Lookup
	terms []term
	// narrowing has the other arguments that it sets.
	narrowing map[string]text
	// present says, as "true" or "false", whether the object must set some arguments.
	present map[string]text
	// partial is set when it also filters by something that cannot be compared.
	partial bool
}

// term asks that an argument, or a tag, be one of some values.
type term struct {
	path   []string
	values []text
	// patterns is set when a star in a value stands for anything.
	patterns bool
}

func newQuery(lookup catalog.Lookup, a arguments) query {
	q := query{Lookup: lookup, narrowing: map[string]text{}, present: map[string]text{}}
	for flag, argument := range lookup.Flags {
		q.present[argument] = cmp.Or(a.text(flag), "false")
	}
	names, _ := a.keys()
	for _, name := range names {
		at := slices.IndexFunc(lookup.Keys, func(key catalog.LookupKey) bool { return key.Argument == name })
		switch {
		case name == tagsArgument:
			q.addTags(a.at(name))
		case name == "filter":
			q.addFilters(a.at(name))
		case a.text(name) == "", lookup.Flags[name] != "":
		case at < 0:
			q.narrowing[name] = a.text(name)
		case lookup.Keys[at].Prefix:
			q.terms = append(q.terms, term{[]string{lookup.Keys[at].HeldArgument}, []text{a.text(name) + "*"}, true})
		default:
			q.terms = append(q.terms, term{[]string{lookup.Keys[at].HeldArgument}, []text{a.text(name)}, false})
		}
	}
	return q
}

func (q *query) addTags(tags arguments) {
	names, known := tags.keys()
	if !known {
		q.terms = append(q.terms, term{[]string{tagsArgument}, []text{anything}, false})
	}
	for _, name := range names {
		// Where there are filters, the provider turns tags into them.
		q.terms = append(q.terms, term{[]string{tagsArgument, name}, []text{tags.text(name)}, q.Filters != nil})
	}
}

func (q *query) addFilters(filters arguments) {
	for _, filter := range filters.each() {
		name := filter.text("name")
		asked := term{patterns: true}
		for _, value := range filter.at("values").each() {
			asked.values = append(asked.values, value.text())
		}
		if tag, isTag := strings.CutPrefix(string(name), "tag:"); !name.isKnown() {
			asked = term{[]string{tagsArgument}, []text{anything}, false}
		} else if isTag {
			asked.path = []string{tagsArgument, tag}
		} else if argument := q.Filters[string(name)]; argument != "" {
			asked.path = []string{argument}
		} else {
			q.partial = true
			continue
		}
		q.terms = append(q.terms, asked)
	}
}

// termsFit holds the terms against what an object has.
func (q query) termsFit(has func(path ...string) text) fit {
	if len(q.terms) == 0 {
		return differs
	}
	result := same
	for _, asked := range q.terms {
		best := differs
		for _, value := range asked.values {
			if asked.patterns {
				best = max(best, comparePattern(value, has(asked.path...)))
			} else {
				best = max(best, compare(value, has(asked.path...)))
			}
		}
		result = min(result, best.strict())
	}
	return result
}

// fit says whether the query finds an object, wherever that is.
func (q query) fit(o *object) fit {
	result := q.termsFit(o.has)
	if q.partial {
		result = min(result, alike)
	}
	for argument, wanted := range q.present {
		result = min(result, compare(wanted, text(strconv.FormatBool(len(o.at(argument).each()) > 0))))
	}
	scope := o.scope()
	for name, wanted := range q.narrowing {
		if has := o.text(name); has != "" {
			result = min(result, compare(wanted, has).lenient())
		} else if slices.Contains(scope, name) {
			result = min(result, alike)
		}
	}
	return result
}

// scope returns the arguments within which the object's claims are unique, apart from those that its provider may give.
func (o *object) scope() (names []string) {
	for _, identity := range o.identities() {
		for _, path := range identity.Scope {
			if o.provider.text(path...) == "" {
				names = append(names, path[0])
			}
		}
	}
	return names
}

// search finds the resources that may meet the query.
func (q query) search() config.Search {
	mayMeet := func(block *config.Block) bool {
		written := sketch(block)
		return q.termsFit(func(path ...string) text { return required(written.text(path...)) }) != differs
	}
	return config.Search{Block: string(config.Managed), Types: []string{q.HeldType}, Wanted: mayMeet}
}

// byName reports whether the query asks for the whole of a name.
func (q query) byName(argument string) bool {
	return slices.ContainsFunc(q.terms, func(asked term) bool {
		isOpen := func(value text) bool { return asked.patterns && strings.HasSuffix(string(value), "*") }
		return slices.Equal(asked.path, []string{argument}) && !slices.ContainsFunc(asked.values, isOpen)
	})
}

// lookupSearch finds the data sources that may look one of some objects up.
func lookupSearch(facts *catalog.Catalog, objects []*object) config.Search {
	search := config.Search{Block: string(config.Data)}
	byType := map[string][]*object{}
	for _, o := range objects {
		if byType[o.typ()] == nil {
			search.Types = append(search.Types, facts.Finders(o.typ())...)
		}
		byType[o.typ()] = append(byType[o.typ()], o)
	}
	search.Wanted = func(block *config.Block) bool {
		return slices.ContainsFunc(facts.Reads(block.Labels[0]), func(lookup catalog.Lookup) bool {
			q := newQuery(lookup, sketch(block))
			return slices.ContainsFunc(byType[lookup.HeldType], func(o *object) bool {
				return q.termsFit(o.has) != differs
			})
		})
	}
	return search
}

// anyFound reports whether some object that a query may find, in any root of a revision, passes a test.
func (l *Links) anyFound(revision Revision, q query, asker *object, test func(*object) bool) bool {
	for _, root := range l.repository.With(revision, q.search()) {
		for _, o := range root.alongside(asker.root).objects(q.HeldType) {
			if q.fit(o) >= alike && o.placeFit(asker) != differs && inOneStage(o.root, asker.root) && test(o) {
				return true
			}
		}
	}
	return false
}
