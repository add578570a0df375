package explain

import (
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/phrase"
)

// subject is all that is known of one failure, from the log and from the source.
type subject struct {
	*failure
	run *run
	row knownError
	// site is nil when the source was not found.
	site    *site
	catalog *catalog.Catalog
}

// isAddressed reports whether the whole address is known.
func (s *subject) isAddressed() bool { return s.hasAddress() && !s.partial }

// name is what a sentence calls the object.
func (s *subject) name() string {
	if !s.hasAddress() {
		return "the object"
	}
	return s.address.String()
}

// spelt is the address for a command or a block, or a word that the user must replace.
func (s *subject) spelt() string {
	if !s.isAddressed() {
		return "ADDRESS"
	}
	return s.address.String()
}

// declared returns the object's block in today's source, or nil.
func (s *subject) declared() *config.Resource {
	if s.site == nil {
		return nil
	}
	return s.site.now.resource
}

// createsFirst reports whether the source shows that the object has create_before_destroy.
func (s *subject) createsFirst() bool {
	return s.declared() != nil && s.site.now.Graph.Flag(s.declared()).Effective()
}

// isDeposed reports whether the object that failed to go is an old one, whose successor has its address.
func (s *subject) isDeposed() bool {
	return s.object != nil && s.object.deposed && s.object.deleting
}

// isStore reports whether the object is of a kind that holds data.
func (s *subject) isStore() bool {
	if s.site != nil && s.site.hasInstance() {
		return s.site.mayStore()
	}
	return s.catalog.Store(s.address.Resource.Type) != nil
}

// isDisposable reports whether the object surely holds no data. Of an unknown type, nobody can say.
func (s *subject) isDisposable() bool {
	return !s.isStore() && s.catalog.ResourceShape(s.address.Resource.Type) != nil
}

// loss completes "deletes ...".
func (s *subject) loss() string {
	if s.isStore() {
		return "it and " + s.catalog.Store(s.address.Resource.Type).Loses
	} else if s.isDisposable() {
		return "the live object"
	}
	return "it and any data in it"
}

// isRemoved reports whether the source no longer has the instance.
func (s *subject) isRemoved() bool {
	return s.site != nil && s.site.now.instance == nil && (s.site.now.resource == nil || !s.partial)
}

// isTornDown reports whether the plan deletes the instance though the source has it, as only a destroy does.
func (s *subject) isTornDown() bool {
	return s.site != nil && !s.isRemoved() && s.object != nil && s.object.removed && !s.isDeposed()
}

// namesake is an instance of the other revision that is, or may be, the same object in the cloud.
type namesake struct {
	address config.Address
	// sure is set when the source shows both names, and they are the same.
	sure bool
}

// namesakeOf returns the one instance that only the side "to" has, and that may have the name of the subject in "from".
func (s *subject) namesakeOf(from, to *side) *namesake {
	if from == nil || to == nil || from.instance == nil {
		return nil
	}
	moves := s.site.Tree.Moves()
	isOfType := func(typ string) bool { return typ == s.address.Resource.Type }
	// An object of the base is followed to where the moved blocks take it.
	follow := func(in *side, instance *lang.Instance) string {
		address := instance.Address()
		if in == s.site.base {
			address, _ = moves.Follow(address)
		}
		return address.ID()
	}
	common := map[string]bool{}
	for _, instance := range from.instancesOf(isOfType) {
		common[follow(from, instance)] = true
	}
	others, address := to.instancesOf(isOfType), follow(from, from.instance)
	if slices.ContainsFunc(others, func(other *lang.Instance) bool { return follow(to, other) == address }) {
		return nil
	}
	own := from.nameParts(from.instance)
	var found []*namesake
	for _, other := range others {
		if parts := to.nameParts(other); !common[follow(to, other)] && slices.Equal(own, parts) {
			found = append(found, &namesake{other.Address(), len(own) > 0 && own[0] != ""})
		}
	}
	return lists.Only(found, func(*namesake) bool { return true })
}

// predecessor returns the instance of the base that the subject has taken the place of, or nil.
func (s *subject) predecessor() *namesake {
	if s.site == nil {
		return nil
	}
	return s.namesakeOf(s.site.now, s.site.base)
}

// successor returns the new instance that has taken the place of the subject, or nil.
func (s *subject) successor() *namesake {
	if s.site == nil {
		return nil
	}
	return s.namesakeOf(s.site.base, s.site.now)
}

// placeOf returns "file:line", from the current folder.
func placeOf(r *config.Resource) string { return phrase.Line(r.Block.Header) }

// command returns a line for a POSIX shell.
func (s *subject) command(words ...string) string {
	program := s.run.program
	if s.site != nil && s.site.Environment.Unit != "" {
		program = "terragrunt"
	}
	return program + " " + shellescape.QuoteCommand(words)
}

// targets returns an apply of some resources alone.
func (s *subject) targets(resources ...*config.Resource) string {
	words := []string{"apply"}
	for _, r := range resources {
		words = append(words, "-target="+s.targetOf(r))
	}
	return s.command(words...)
}

// targetOf spells a resource for -target, which needs the key of each module call on the way. Where the resource is
// in several instances of a call, it gives the outermost such call.
func (s *subject) targetOf(r *config.Resource) string {
	instances := s.site.now.view.InstancesOf(r)
	if len(instances) == 0 {
		return r.Address()
	}
	target := ""
	for depth, call := range instances[0].Shown().Module {
		differs := func(other *lang.Instance) bool { return other.Shown().Module[depth] != call }
		if call.Key.Kind == config.AnyKey || slices.ContainsFunc(instances, differs) {
			return target + "module." + call.Name
		}
		target += "module." + call.Name + call.Key.String() + "."
	}
	return target + r.Key.String()
}

func addressesOf(resources []*config.Resource) string {
	return strings.Join(lists.Map(resources, (*config.Resource).Address), ", ")
}
