package config

import (
	"iter"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/lists"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Mode tells resources, data sources and ephemeral resources apart.
type Mode string

// Each Mode is the type of the block that declares it.
const (
	Managed   Mode = "resource"
	Data      Mode = "data"
	Ephemeral Mode = "ephemeral"
)

// Key names a resource within its module.
type Key struct {
	Mode       Mode
	Type, Name string
}

func (k Key) String() string {
	if k.Mode == Managed {
		return k.Type + "." + k.Name
	}
	return string(k.Mode) + "." + k.Type + "." + k.Name
}

// Resource is a resource or a data source, with all its instances.
type Resource struct {
	Key
	Block  *Block
	Module *Module
}

// Address returns the resource's address from the root.
func (r *Resource) Address() string { return r.Module.Qualify(r.Key.String()) }

// Lifecycle returns an argument of the lifecycle block, or nil.
func (r *Resource) Lifecycle(name string) *Attribute {
	return r.Block.Nested("lifecycle").Attribute(name)
}

// Ignores returns the entry of ignore_changes that covers the whole argument at path, or nil.
func (r *Resource) Ignores(path []string) hclsyntax.Expression {
	ignored := r.Lifecycle("ignore_changes")
	if ignored.Keyword() == "all" {
		return ignored.Expr
	}
	for _, entry := range ignored.Elements() {
		names := Names(entry)
		if legacy, _ := Literal(entry); legacy == "*" {
			return entry
		} else if len(names) == 0 || len(names) > len(path) || !slices.Equal(names, path[:len(names)]) {
			continue
		}
		// An index after the argument itself picks out one element of it.
		steps := Traversal(entry)
		if _, indexed := steps[len(steps)-1].(hcl.TraverseIndex); !indexed || len(names) < len(path) {
			return entry
		}
	}
	return nil
}

// IsNeverDestroyed reports whether destroy = false has the engine forget the old object where it would delete it.
func (r *Resource) IsNeverDestroyed() bool { return r.Lifecycle("destroy").Is("false") }

// Address returns how a top-level block is referred to within its module.
func (b *Block) Address() string {
	if Mode(b.Type) == Managed {
		return strings.Join(b.Labels, ".")
	}
	return strings.Join(append([]string{b.Type}, b.Labels...), ".")
}

// DestroyProvisioners returns the provisioner blocks that have when = destroy.
func (r *Resource) DestroyProvisioners() []*Block {
	runsOnDestroy := func(block *Block) bool { return block.Attribute("when").Keyword() == "destroy" }
	return lists.Filter(r.Block.AllNested("provisioner"), runsOnDestroy)
}

// Provider is a provider block, and the module that it stands in.
type Provider struct {
	Block  *Block
	Module *Module
}

// Provider returns the provider block that configures the resource. Its Block is nil when there is none.
func (r *Resource) Provider() Provider {
	name, _, _ := strings.Cut(r.Type, "_")
	if chosen := r.Block.Attribute("provider"); chosen != nil {
		name = strings.Join(Names(chosen.Expr), ".")
	}
	for module := r.Module; ; module = module.Call.Caller {
		block := module.Providers[name]
		if module.IsRoot() && block == nil {
			return Provider{}
		} else if module.IsRoot() {
			return Provider{block, module}
		}
		// An empty block stands in for a provider that the caller passes. Without one, it is a configuration of its
		// own.
		outer, isPassed := module.Call.passedAs(name)
		if block != nil && (!isPassed || !block.isEmptyProvider()) {
			return Provider{block, module}
		}
		name = outer
	}
}

// LacksProvider reports whether the resource needs a provider, and no block configures it.
func (r *Resource) LacksProvider() bool {
	return !strings.HasPrefix(r.Type, "terraform_") && r.Provider().Block == nil
}

// PassedProviders yields each entry of the call's providers argument: the child's name, and then the caller's.
func (c *Call) PassedProviders() iter.Seq2[string, string] {
	return func(yield func(inner, outer string) bool) {
		if passed := c.Attribute("providers"); passed != nil {
			if table, ok := passed.Expr.(*hclsyntax.ObjectConsExpr); ok {
				for _, item := range table.Items {
					if !yield(strings.Join(Names(item.KeyExpr), "."), strings.Join(Names(item.ValueExpr), ".")) {
						return
					}
				}
			}
		}
	}
}

// passedAs returns the caller's name for the provider that the child knows by name, and whether the call's
// providers argument has it.
func (c *Call) passedAs(name string) (string, bool) {
	for inner, outer := range c.PassedProviders() {
		if inner == name {
			return outer, true
		}
	}
	return name, false
}

// TakesProviders reports whether the module leaves all its providers to a caller: it has no backend, and its provider
// blocks are empty, as they were written before configuration_aliases.
func (f *Folder) TakesProviders() bool {
	for _, block := range f.Providers {
		if !block.isEmptyProvider() {
			return false
		}
	}
	return f.Backend() == nil
}

func (b *Block) isEmptyProvider() bool {
	isSetting := func(a *Attribute) bool { return a.Name != "alias" }
	return len(b.Blocks) == 0 && !slices.ContainsFunc(b.Attributes, isSetting)
}

// providerName is how resources refer to a provider block: "aws", or "aws.east".
func providerName(block *Block) string {
	if alias, ok := block.Attribute("alias").Text(); ok {
		return block.Labels[0] + "." + alias
	}
	return block.Labels[0]
}
