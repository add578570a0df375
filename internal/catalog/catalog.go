// Package catalog answers one question: what does a provider do with a resource type that its configuration does
// not show? It knows which types cannot be deleted while in use and what uses them, which names must be unique, which
// edits replace a resource, which attributes are unknown at plan, and how a provider gets in to a server.
//
// The facts are tables under data/, described in docs/catalog.md. Every value returned is shared, so callers must
// not change it.
package catalog

import (
	"strings"

	"tflint-ruleset-lifecycle/internal/memo"

	"github.com/hashicorp/go-version"
)

// Catalog is the built-in facts together with those that one user has declared, for some versions of the providers.
// Its lookups are safe for concurrent use once Declare has returned.
type Catalog struct {
	declared userFacts
	versions func(provider string) version.Constraints

	releases memo.Shared[string, span]
	holders  memo.Shared[string, []Holder]
	names    memo.Shared[string, *UniqueName]
	shapes   memo.Shared[string, *Shape]
}

// New returns a Catalog of the built-in facts, for the newest providers. Each row is parsed on first use.
func New() *Catalog {
	return &Catalog{versions: func(string) version.Constraints { return nil }}
}

// For returns the same facts for the versions of the providers that one configuration admits. A provider with no
// constraint is taken to be the newest. Where admitted versions disagree, a fact is not Verified, or not known.
func (c *Catalog) For(versions func(provider string) version.Constraints) *Catalog {
	return &Catalog{declared: c.declared, versions: versions}
}

func providerOf(typ string) string {
	provider, _, _ := strings.Cut(strings.TrimPrefix(typ, dataPrefix), "_")
	return provider
}

// admits returns the releases that may manage a type.
func (c *Catalog) admits(typ string) span {
	provider := providerOf(typ)
	return c.releases.Get(provider, func() span {
		constraints := c.versions(provider)
		if len(constraints) == 0 && provider == "google" {
			// It has the same types, and the same version numbers.
			constraints = c.versions("google-beta")
		}
		return admitted(constraints)
	})
}

// NamesVersion reports whether the configuration has a say in the version of the provider that a type belongs to.
func (c *Catalog) NamesVersion(typ string) bool { return c.admits(typ) != newestRelease }
