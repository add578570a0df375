package catalog

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"tflint-ruleset-lifecycle/internal/memo"

	"github.com/hashicorp/go-version"
)

var (
	//go:embed data/shapes/aws.txt
	awsOutline outline
	//go:embed data/shapes/aws.previous.txt
	awsPrevious outline
	//go:embed data/shapes/azurerm.txt
	azurermOutline outline
	//go:embed data/shapes/azurerm.previous.txt
	azurermPrevious outline
	//go:embed data/shapes/google.txt
	googleOutline outline
	//go:embed data/shapes/google.previous.txt
	googlePrevious outline
	//go:embed data/shapes/null.txt
	nullOutline outline
	//go:embed data/shapes/random.txt
	randomOutline outline
	//go:embed data/shapes/terraform.txt
	terraformOutline outline
	//go:embed data/shapes/time.txt
	timeOutline outline
	//go:embed data/shapes/tls.txt
	tlsOutline outline
)

// outlines has each provider's newest release that was examined, and what differs in the major version before it.
var outlines = map[string]struct{ current, previous outline }{
	"aws":       {awsOutline, awsPrevious},
	"azurerm":   {azurermOutline, azurermPrevious},
	"google":    {googleOutline, googlePrevious},
	"null":      {current: nullOutline},
	"random":    {current: randomOutline},
	"terraform": {current: terraformOutline},
	"time":      {current: timeOutline},
	"tls":       {current: tlsOutline},
}

// examinedReleases says which releases a provider's outlines speak for.
type examinedReleases struct {
	// current is where the major version of the current outline starts.
	current release
	// previousUntil is where the previous outline ends. A release between the two may be like either.
	previousUntil release
}

var examinedOf = sync.OnceValue(func() map[string]examinedReleases {
	all := map[string]examinedReleases{}
	parse := func(text string) release { return releaseOf(version.Must(version.NewVersion(text))) }
	for _, p := range Providers() {
		start := parse(p.Version) / major * major
		all[p.Name] = examinedReleases{start, start}
		if p.Previous != p.Last {
			all[p.Name] = examinedReleases{start, parse(p.Previous) + patch}
		}
	}
	return all
})

// ResourceShape returns the shape of a resource type, or nil when nothing is known of it.
func (c *Catalog) ResourceShape(typ string) *Shape {
	return c.shapes.Get(typ, func() *Shape { return c.withTables(typ, c.examined(typ)) })
}

// DataShape returns the shape of a data source, or nil when nothing is known of it.
func (c *Catalog) DataShape(typ string) *Shape {
	return c.shapes.Get(dataPrefix+typ, func() *Shape { return c.examined(dataPrefix + typ) })
}

// examined returns a type's shape in the admitted releases.
func (c *Catalog) examined(typ string) *Shape {
	if _, ok := outlines[providerOf(typ)]; !ok {
		return revised(nil, revisionsTopic.builtin(typ), c.admits(typ))
	}
	key := shapeKey{typ, c.admits(typ)}
	return sharedShapes.Get(key, key.read)
}

// sharedShapes has those that have been read. The modules of a repository mostly ask for the same ones.
var sharedShapes memo.Shared[shapeKey, *Shape]

type shapeKey struct {
	typ      string
	releases span
}

func (k shapeKey) read() *Shape {
	provider := providerOf(k.typ)
	texts, examined := outlines[provider], examinedOf()[provider]
	var current *Shape
	if body, ok := texts.current.section(k.typ); ok {
		current = parseShape(body, nil)
	}
	previous := current
	if body, ok := texts.previous.section(k.typ); ok {
		previous = parseShape(body, current)
	}
	var shape *Shape
	switch {
	case previous == nil:
		return nil
	case current == nil, k.releases.to <= examined.previousUntil:
		shape = previous
	case k.releases.from >= examined.current:
		shape = current
	default:
		shape = agreed(current, previous)
	}
	if k.releases.to <= examined.current-major {
		shape = outdated(shape)
	}
	return revised(shape, revisionsTopic.builtin(k.typ), k.releases)
}

// outdated is what can be said of a release older than any that was examined. Lists become sets between majors, as
// aws_acm_certificate.domain_validation_options did in 3.0, while what replaces a resource follows the cloud's API.
func outdated(shape *Shape) *Shape {
	return shape.throughout(func(s *Shape) {
		if s.Nesting == List || s.Nesting == Set {
			s.Nesting, s.MaxItems, s.AsWritten = AnyNesting, 0, false
		}
	})
}

// revision corrects an outline: for releases that were not examined, or where made-up values mislead.
type revision struct {
	path Path
	// words are those of a line in an outline.
	words    []string
	versions span
}

func readRevision(e entry, path Path) revision {
	return revision{path, strings.Fields(e.text("is")), e.versions()}
}

func revised(shape *Shape, revisions []revision, releases span) *Shape {
	for _, r := range revisions {
		if !releases.overlaps(r.versions) {
			continue
		}
		shape = shape.edited(r.path, func(s *Shape) {
			changed := s.revisedBy(r.words)
			if !releases.within(r.versions) {
				changed = agreed(s, changed)
			}
			*s = *changed
		})
	}
	return shape
}

// revisedBy returns a copy with more words. What an edit of a block does, an edit of anything in it does.
func (s *Shape) revisedBy(words []string) *Shape {
	copied := *s
	result := &copied
	for _, word := range words {
		if r, ok := replacements[word]; ok {
			result = result.throughout(func(part *Shape) { part.replaceAs(r) })
		} else {
			result.apply(word)
		}
	}
	return result
}

func (s *Shape) replaceAs(r Replacement) {
	if !s.Settable {
		return
	}
	s.Replaces, s.Added, s.Removed = r, r, r
	if s.Kept {
		s.apply("kept")
	}
}

// withTables adds what the rows of holders and unique names say of edits. A user's word stands; a built-in row only
// fills a gap.
func (c *Catalog) withTables(typ string, shape *Shape) *Shape {
	state := func(path Path, r Replacement, declared bool) {
		if slices.Contains(path, AnyDepth) || !declared && shape.Replacing(path...) != NotKnown {
			return
		}
		if shape == nil {
			shape = parseShape("", nil)
		}
		shape = shape.edited(path, func(s *Shape) {
			*s = *s.throughout(func(part *Shape) {
				part.replaceAs(r)
				// A row does not say what the default is, nor whether a value that is taken away stays.
				if !declared {
					part.Added, part.Removed = atMostSometimes(part.Added), atMostSometimes(part.Removed)
				}
			})
		})
	}
	for _, holder := range c.Holders(typ) {
		declared := slices.ContainsFunc(holdersTopic.declared(c, typ), holder.sameHold)
		switch {
		case holder.Verified && holder.InPlace:
			state(holder.Argument, Never, declared)
		case holder.Verified:
			state(holder.Argument, Always, declared)
		}
	}
	if name := c.UniqueName(typ); name != nil {
		for _, path := range slices.Concat(name.Replacers, name.Incidental) {
			state(path, Always, uniqueNamesTopic.declared(c, typ) != nil)
		}
	}
	for _, row := range c.Inherited(typ) {
		// Such an argument says where the object is, and no made-up place will plan.
		if own := shape.At(row.Argument); row.Merged == "" && own != nil && own.Kept {
			state(Path{row.Argument}, Always, false)
		}
	}
	for _, path := range replacingTopic.declared(c, typ) {
		state(path, Always, true)
	}
	return shape
}
