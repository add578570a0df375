package model

import (
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/graph"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/memo"
)

// Some resources need another that they do not refer to. Both only point at a third:
//
//	aws_ecs_service.web  ->  aws_iam_role.web  <-  aws_iam_role_policy.web
//
// The service needs the policy for as long as it exists, but a destroy may take the policy away first. Others need
// theirs only to be created, as a deployment does the integrations of its API. The catalogue
// has a row for each such pair of types. The resources of the needed type are indexed by what they point at, each
// resource looks its own targets up there, and the graph says whether it depends on what it finds.

// MissingEdge is a resource that nothing orders after others which must be there for as long as it is.
type MissingEdge struct {
	Resource *config.Resource
	Needs    []*config.Resource
	// Row is the first fact that asks for an edge.
	Row catalog.Dependency
}

// MissingEdges returns one for each resource that lacks any.
func (m *Model) MissingEdges() []MissingEdge {
	resources := m.ManagedBlocks(func(r *config.Resource) bool { return len(m.Catalog.Dependencies(r.Type)) > 0 })
	s := &siblings{Model: m, view: m.Open()}
	var missing []MissingEdge
	for _, r := range resources {
		edge := MissingEdge{Resource: r}
		for at, row := range m.Catalog.Dependencies(r.Type) {
			others := memo.Get(&s.pointingAt, rowOf{r.Type, at}, func() pointers { return s.index(row) })
			if len(others) == 0 {
				continue
			}
			needs := s.unordered(r, row, others)
			// An edge to one of those already named would satisfy a row that asks for any.
			if len(needs) == 0 || !row.Each && slices.ContainsFunc(needs, edge.has) {
				continue
			}
			if edge.Needs == nil {
				edge.Row = row
			} else if row.AtCreate != edge.Row.AtCreate {
				// It is another failure, and waits until the first is mended.
				continue
			}
			edge.Needs = append(edge.Needs, slices.DeleteFunc(needs, edge.has)...)
		}
		if edge.Needs != nil {
			missing = append(missing, edge)
		}
	}
	return missing
}

func (e MissingEdge) has(r *config.Resource) bool { return slices.Contains(e.Needs, r) }

// siblings is the analysis of resources that point at the same third one.
type siblings struct {
	*Model
	view       *View
	pointingAt map[rowOf]pointers
	behind     map[*config.Resource]map[*config.Resource]bool
}

type rowOf struct {
	typ string
	at  int
}

// third is what an argument points at: an instance, or else an input that has the id of one.
type third struct {
	instance *lang.Instance
	input    string
}

// pointers has the resources that point at each third one.
type pointers map[third][]*config.Resource

func (s *siblings) index(row catalog.Dependency) pointers {
	found := pointers{}
	for _, r := range s.ManagedBlocks(func(r *config.Resource) bool { return row.IsNeeded(r.Type) }) {
		for _, instance := range s.view.InstancesOf(r) {
			isForOthers := row.Deployer != nil &&
				!slices.ContainsFunc(s.view.Carried(instance, row.Deployer), isDeployer)
			if isForOthers || !s.view.canMeetIn(instance, row.NeedsWhen) {
				continue
			}
			for _, t := range s.view.thirds(instance, row.NeedsArguments, row.Shared) {
				// The instances of one resource come in a row.
				if last := len(found[t]) - 1; last < 0 || found[t][last] != r {
					found[t] = append(found[t], r)
				}
			}
		}
	}
	return found
}

func isDeployer(o lang.Origin) bool {
	isLookedUp := o.Kind == lang.FromInstance && o.Resource().Mode == config.Data
	return isLookedUp && catalog.IsDeployer(o.Resource().Type, o.Name)
}

// namingAttributes are those by which one resource points at another.
var namingAttributes = []string{"id", "arn", "name", "self_link", "url", "bucket", "function_name", "secret_id"}

func (v *View) thirds(instance *lang.Instance, arguments []catalog.Path, shared string) []third {
	var found []third
	for _, argument := range arguments {
		for _, o := range v.Carried(instance, argument) {
			wasReadBack := slices.ContainsFunc(o.Route, func(hop lang.Hop) bool { return hop.Through != nil })
			switch {
			case o.Inside || o.Unevaluated:
			case o.Kind == lang.FromInstance && slices.Contains(namingAttributes, o.Name) &&
				catalog.Matches(shared, o.Resource().Type):
				found = append(found, third{instance: o.Instance})
			case o.Kind == lang.FromInput && !wasReadBack && !slices.Contains(o.Fields, lang.AnyField):
				found = append(found, third{input: strings.Join(append([]string{o.Name}, o.Fields...), ".")})
			}
		}
	}
	return found
}

// unordered returns the resources that a row asks r to depend on, and that it does not.
func (s *siblings) unordered(r *config.Resource, row catalog.Dependency, others pointers) []*config.Resource {
	var missing []*config.Resource
	seen, named := map[third]bool{}, map[*config.Resource]bool{}
	for _, instance := range s.view.InstancesOf(r) {
		if !s.view.canMeetIn(instance, row.When) {
			continue
		}
		for _, t := range s.view.thirds(instance, row.Arguments, row.Shared) {
			ordered := func(other *config.Resource) bool { return s.dependsOn(r, other) }
			if seen[t] || !row.Each && slices.ContainsFunc(others[t], ordered) {
				continue
			}
			seen[t] = true
			for _, other := range others[t] {
				// What waits for r cannot be waited for, and what is never deleted outlives it anyway.
				outlives := !row.AtCreate && other.IsNeverDestroyed()
				if !named[other] && !ordered(other) && !s.dependsOn(other, r) && !outlives {
					missing = append(missing, other)
					named[other] = true
				}
			}
		}
	}
	return missing
}

func (s *siblings) dependsOn(r, other *config.Resource) bool {
	walk := func() map[*config.Resource]bool { return s.Graph.Behind([]*config.Resource{r}, graph.Possibly) }
	return memo.Get(&s.behind, r, walk)[other]
}
