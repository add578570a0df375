package explain

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/inspect"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/memo"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/internal/repo"
)

// Configuration is a root module in one environment: something that a log may be of.
type Configuration struct {
	inspect.Apply
	// Dir is the folder in which it is applied, from the current one. For a Terragrunt unit, that is the unit's.
	Dir string
	// Applied says which revision the Base is, if that has a Tree.
	Applied repo.Applied
}

// side is one revision of the configuration that failed.
type side struct {
	*model.Model
	view *model.View
	// resource is the block that the error is about, and instance the instance. Either is nil if this revision lacks
	// it.
	resource *config.Resource
	instance *lang.Instance
}

// site is where an error's resource is in the source. base is nil when there is nothing to compare with.
type site struct {
	Configuration
	now, base *side
}

// resourceIn returns the block that an error is about, or nil. The tree may be nil.
func (f *failure) resourceIn(tree *config.Tree) *config.Resource {
	if tree == nil {
		return nil
	} else if f.partial {
		return lists.Only(tree.Resources(), func(r *config.Resource) bool {
			return r.Key == f.address.Resource && fileOf(r, tree.Files(), tree.Dir) == f.file
		})
	}
	if module, _ := tree.Locate(f.address.Module); module != nil {
		return module.Resource(f.address.Resource)
	}
	return nil
}

// fileOf names the file of a block from a folder, with slashes.
func fileOf(r *config.Resource, files config.Files, dir string) string {
	return filepath.ToSlash(config.Relative(files.Locate(dir), files.Locate(r.Block.Header.Filename)))
}

// finder finds the resources of errors, and keeps the models that it has made on the way.
type finder struct {
	configurations func() []Configuration
	sites          map[*Configuration]site
}

// modelled returns the site of no error yet.
func (s *finder) modelled(c *Configuration) site {
	return memo.Get(&s.sites, c, func() site {
		base, now := c.Models()
		at := site{Configuration: *c, now: &side{Model: now, view: now.AsGiven()}}
		if base != nil {
			at.base = &side{Model: base, view: base.AsGiven()}
		}
		return at
	})
}

// about returns the same revision, with the resource of an error. It may be nil.
func (s *side) about(f *failure) *side {
	if s == nil {
		return nil
	}
	found := &side{Model: s.Model, view: s.view, resource: f.resourceIn(s.Tree)}
	if found.resource != nil {
		found.instance = lists.Only(s.view.InstancesOf(found.resource), func(instance *lang.Instance) bool {
			return f.partial || instance.Address().Overlaps(f.address)
		})
	}
	return found
}

// find returns the site of an error. If several folders have such a resource, it returns those instead.
func (s *finder) find(f *failure) (found *site, folders []string) {
	all := s.configurations()
	var candidates []*Configuration
	for at := range all {
		if c := &all[at]; f.resourceIn(c.Tree) != nil || f.resourceIn(c.Base.Tree) != nil {
			candidates = append(candidates, c)
		}
	}
	candidates = lists.Preferring(candidates, func(c *Configuration) bool { return isUnitOf(c.Dir, f.unit) })
	candidates = lists.Preferring(candidates, func(c *Configuration) bool { return c.Dir == "." })
	var sites []*site
	for _, c := range candidates {
		at := s.modelled(c)
		sites = append(sites, &site{*c, at.now.about(f), at.base.about(f)})
	}
	sites = lists.Preferring(sites, (*site).hasInstance)
	folders = lists.Distinct(lists.Map(sites, func(at *site) string { return at.Dir }))
	if len(folders) != 1 {
		return nil, folders
	}
	// Of its environments, one that has the name in the error, and then one in which most is at stake.
	sites = lists.Preferring(sites, func(at *site) bool { return f.mentions(at.now.nameOf(at.now.instance)) })
	return lists.Preferring(sites, (*site).mayStore)[0], nil
}

// isUnitOf reports whether a folder may be the one that Terragrunt's prefix names, from wherever that was run.
func isUnitOf(dir, unit string) bool {
	dir, unit = "/"+filepath.ToSlash(dir), "/"+path.Clean(filepath.ToSlash(unit))
	return strings.HasSuffix(dir, unit) || strings.HasSuffix(unit, dir)
}

// addressOf looks in the current folder's module for the object of an error that has no address. That is the one whose
// name and kind the error has, as "deleting Target Group (web)" has those of an aws_lb_target_group named web. Of a
// type whose objects have no name, it is the only instance, if the error spells the whole type.
func (s *finder) addressOf(f *failure) (address config.Address, found bool) {
	lead, _, _ := strings.Cut(strings.ToLower(f.text), ": ")
	lead, _, _ = strings.Cut(lead, " (")
	mayBeOfType := func(typ string) bool { return strings.Contains(lead, typ[strings.LastIndex(typ, "_")+1:]) }
	fitting := map[string]config.Address{}
	all := s.configurations()
	for at := range all {
		if all[at].Dir != "." {
			continue
		}
		here := s.modelled(&all[at])
		for _, m := range here.sides() {
			for _, instance := range m.instancesOf(mayBeOfType) {
				_, kind, _ := strings.Cut(instance.Resource.Type, "_")
				isOfKind := m.namePaths(instance) == nil &&
					strings.HasSuffix(lead, " "+strings.ReplaceAll(kind, "_", " "))
				if isOfKind || f.mentions(m.nameOf(instance)) {
					address = instance.Address()
					fitting[address.ID()] = address
				}
			}
		}
	}
	return address, len(fitting) == 1
}

// sides leaves out a base that is not there.
func (at *site) sides() []*side {
	if at.base == nil {
		return []*side{at.now}
	}
	return []*side{at.now, at.base}
}

func (at *site) hasInstance() bool {
	return slices.ContainsFunc(at.sides(), func(s *side) bool { return s.instance != nil })
}

func (at *site) mayStore() bool {
	return slices.ContainsFunc(at.sides(), func(s *side) bool { return s.resource != nil && s.MayStore(s.resource) })
}

func (s *side) instancesOf(isWanted func(typ string) bool) (instances []*lang.Instance) {
	for _, r := range s.Managed(func(r *config.Resource) bool { return isWanted(r.Type) }) {
		instances = append(instances, s.view.InstancesOf(r)...)
	}
	return instances
}

// namePaths returns the arguments that together name an instance in the cloud, its own name first.
func (s *side) namePaths(instance *lang.Instance) []catalog.Path {
	if store := s.Catalog.Store(instance.Resource.Type); store != nil && len(store.Names) > 0 {
		return store.Names
	} else if unique := s.UniqueName(instance.Resource); unique != nil {
		return append([]catalog.Path{{unique.Argument}}, unique.Scope...)
	}
	return nil
}

// nameParts returns the known texts of those arguments, with "" for each that is not known. They may be secret.
func (s *side) nameParts(instance *lang.Instance) []string {
	var parts []string
	for _, at := range s.namePaths(instance) {
		text := ""
		if written := s.view.ArgumentsOf(instance, at); len(written) > 0 {
			text, _ = lang.TextOf(written[0].Value)
		}
		parts = append(parts, text)
	}
	return parts
}

func (s *side) nameOf(instance *lang.Instance) string {
	if instance == nil || s.namePaths(instance) == nil {
		return ""
	}
	return s.nameParts(instance)[0]
}
