package config

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/lists"
)

// Call is a module block.
type Call struct {
	*Block
	Name   string
	Caller *Module
	// Source and Version are the values of those arguments, or "" when they are not set or cannot be told.
	Source, Version string
	// Child is nil when the module could not be read. Nothing is then known about what is in it, and Unread says why.
	Child  *Module
	Unread *Unread
	// fetched is set when the module is read from Packages.
	fetched *Package
}

// Unread says why a call was not followed.
type Unread struct {
	Reason Reason
	// Err is the cause, for Missing and Invalid. A syntax error is an hcl.Diagnostics, which has its place. For
	// NotInstalled and Differs it says why Packages did not serve.
	Err error
}

// Reason is a kind of obstacle to reading a called module.
type Reason int

const (
	// NotInstalled is a remote module that is neither installed nor fetched in the version that is asked for.
	NotInstalled Reason = iota
	// NotLoaded is a module that is there, but that tflint left out because of its call_module_type.
	NotLoaded
	// NotCalled is a module that is there, but that Source.Calls leaves out.
	NotCalled
	// Missing is a local folder that does not exist, or holds no module.
	Missing
	// Invalid is a module with a syntax error, or with a file that cannot be read.
	Invalid
	// Ignored is a module in Source.Ignored.
	Ignored
	// UnknownSource is a source that cannot be worked out from the configuration.
	UnknownSource
	// Recursive is a module that calls itself, at any depth.
	Recursive
	// Limit is a module past MaxModules.
	Limit
	// Deep is a module below Source.Depth.
	Deep
	// Differs is a remote module of an earlier revision, whose source or version has changed since, and that is not
	// pinned or not fetched.
	Differs
)

// String completes "The module is unread: ...".
func (u *Unread) String() string {
	switch u.Reason {
	case NotInstalled:
		return cmp.Or(u.Err, ErrNotFetched).Error()
	case NotLoaded, NotCalled:
		return "call_module_type leaves it out"
	case Deep:
		return "it is judged through the callers of this module"
	case Missing:
		return "its source holds no module"
	case Invalid:
		return u.Err.Error()
	case Ignored:
		return "ignore_module leaves it out"
	case UnknownSource:
		return "its source cannot be worked out"
	case Recursive:
		return "it calls itself"
	case Limit:
		return fmt.Sprintf("there are more than %d module calls", MaxModules)
	default:
		if u.NeedsFetch() {
			return "its source or version has changed"
		}
		return u.Err.Error()
	}
}

// NeedsFetch reports whether nothing but a download is lacking.
func (u *Unread) NeedsFetch() bool {
	return (u.Reason == NotInstalled || u.Reason == Differs) && errors.Is(cmp.Or(u.Err, ErrNotFetched), ErrNotFetched)
}

// Address returns the call's address from the root, such as module.a.module.b.
func (c *Call) Address() string { return c.Caller.Qualify("module." + c.Name) }

// IsCut reports whether only the size of the tree kept the module from being read.
func (c *Call) IsCut() bool {
	return c.Unread != nil && (c.Unread.Reason == Limit || c.Unread.Reason == Deep)
}

// IsLocal reports whether the module is called by its path.
func (c *Call) IsLocal() bool { return IsLocalSource(c.Source) }

// IsLocalSource reports whether the source of a module call is a path.
func IsLocalSource(source string) bool {
	first, _, more := strings.Cut(strings.ReplaceAll(source, `\`, "/"), "/")
	return more && (first == "." || first == "..")
}

// callArguments are those of a module block that are the engine's own.
var callArguments = []string{"source", "version", "count", "for_each", "providers", "depends_on"}

// Inputs returns the arguments that set the child's variables.
func (c *Call) Inputs() []*Attribute {
	return lists.Without(c.Attributes, func(a *Attribute) bool { return slices.Contains(callArguments, a.Name) })
}
