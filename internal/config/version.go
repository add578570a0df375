package config

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// LockFile is where init records the versions of the providers that it chose.
const LockFile = ".terraform.lock.hcl"

// ProviderVersions returns the versions that a provider may have: exactly the one in the lock file, or else what all
// the modules require. The name is the one that its resource types start with.
func (t *Tree) ProviderVersions(name string) version.Constraints {
	if t.versions != nil {
		return t.versions(name)
	}
	requirements := t.requirements()
	address := requiredAddress(name, requirements)
	var all version.Constraints
	for _, required := range requirements {
		if required.address == address {
			parsed, _ := version.NewConstraint(required.versions)
			all = append(all, parsed...)
		}
	}
	// A lock that the configuration no longer admits is about to be replaced.
	if locked := t.locked()[address]; locked != nil && all.Check(locked) {
		return version.MustConstraints(version.NewConstraint("= " + locked.String()))
	}
	return all
}

// WithProviderVersions returns the same configuration under other versions of its providers.
func (t *Tree) WithProviderVersions(versions func(provider string) version.Constraints) *Tree {
	return &Tree{
		Root: t.Root, Modules: t.Modules, Cut: t.Cut, Dir: t.Dir,
		source: t.source, variant: t.variant, later: t.later, mounts: t.mounts,
		locked: t.locked, backendFiles: t.backendFiles, versions: versions,
	}
}

// requirement is what one module says of one provider.
type requirement struct {
	localName, address, versions string
}

func requiredAddress(name string, requirements []requirement) string {
	at := slices.IndexFunc(requirements, func(r requirement) bool { return r.localName == name })
	if at < 0 {
		at = slices.IndexFunc(requirements, func(r requirement) bool { return path.Base(r.address) == name })
	}
	if at < 0 {
		return providerAddress(name)
	}
	return requirements[at].address
}

// providerAddress returns "namespace/type". The registry is left out, since each engine has its own for the same
// provider.
func providerAddress(source string) string {
	steps := append([]string{"hashicorp"}, strings.Split(strings.ToLower(source), "/")...)
	return strings.Join(steps[len(steps)-2:], "/")
}

func (t *Tree) requirements() []requirement {
	var all []requirement
	for _, folder := range t.Folders() {
		all = append(all, folder.requirements()...)
	}
	return all
}

// requirements reads required_providers, and the older way of asking for a version, in a provider block.
func (f *Folder) requirements() []requirement {
	var all []requirement
	for _, settings := range f.All("terraform") {
		for _, providers := range settings.AllNested("required_providers") {
			for _, required := range providers.Attributes {
				source, named := Literal(Field(required.Expr, "source"))
				if !named {
					source = required.Name
				}
				versions, short := required.Text()
				if !short {
					versions, _ = Literal(Field(required.Expr, "version"))
				}
				all = append(all, requirement{required.Name, providerAddress(source), versions})
			}
		}
	}
	for _, provider := range f.All("provider") {
		if versions, written := provider.Attribute("version").Text(); written {
			all = append(all, requirement{provider.Labels[0], requiredAddress(provider.Labels[0], all), versions})
		}
	}
	return all
}

// readLock returns the locked versions by address. A file with a syntax error, such as a merge conflict, locks nothing.
func (t *Tree) readLock() map[string]*version.Version {
	file, err := t.Files().read(cmp.Or(t.variant.Lock, t.Path(LockFile)), whileInUse)
	if err != nil {
		return nil
	}
	parsed, err := file.parse()
	if err != nil {
		return nil
	}
	locked := map[string]*version.Version{}
	for _, block := range parsed.Body.(*hclsyntax.Body).Blocks {
		if written := block.Body.Attributes["version"]; written != nil && len(block.Labels) == 1 {
			text, _ := Literal(written.Expr)
			locked[providerAddress(block.Labels[0])], _ = version.NewSemver(text)
		}
	}
	return locked
}
