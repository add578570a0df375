package catalog

import (
	"encoding/json"
	"maps"
	"path"
	"reflect"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

// Shape is what a provider does with a resource, or with one of its attributes or nested blocks.
type Shape struct {
	Nesting Nesting
	// Block is true for a nested block, and false for an attribute.
	Block bool
	// Primitive is cty.String, cty.Number or cty.Bool: the type of a Scalar, or of the elements of a collection. For
	// anything else it is cty.DynamicPseudoType.
	Primitive cty.Type
	// MaxItems is the most elements that it can have, or 0 when the schema does not say.
	MaxItems int
	// AsWritten is true for a block that the provider is known never to fill in: where none is written, there is none.
	AsWritten bool

	// Settable is false for an attribute that only the provider gives, such as arn.
	Settable bool
	// Unset is what a plan that creates the resource has for it, when it is not written.
	Unset Unset
	// Default is the value under UnsetDefault, as tostring() spells it.
	Default string

	// Replaces is what a change from one value to another does. For a block, that is a change of anything in it:
	// its children are more exact.
	Replaces Replacement
	// Added is what writing it for the first time does, and Removed what taking it away does. Both are about a
	// value other than Default, and other than "", 0, false or an empty collection, which most providers do not tell
	// from null.
	Added, Removed Replacement
	// Kept is true when taking it away changes nothing: the object keeps the value.
	Kept bool
	// Includes names the argument beside a set whose value the provider always adds to it, or is "".
	Includes string
	// Overlooks is the differences in spelling that the provider does not take for a change.
	Overlooks Spelling

	// Children describes the elements. A name that is absent is one about which nothing is known.
	Children map[string]*Shape
}

// Nesting is the kind of value that a nested block or an attribute is read as.
type Nesting int

const (
	// Single is one object, not a collection.
	Single Nesting = iota
	// List can be read by position.
	List
	// Set cannot be indexed.
	Set
	// Map has keys that the schema does not name.
	Map
	// Scalar is a string, a number or a bool.
	Scalar
	// AnyNesting is a value of any type, or one on which the admitted versions disagree.
	AnyNesting
)

// Unset is what stands in a plan for something that is not written.
type Unset int

const (
	// UnsetNotKnown is anything else, such as a region that the provider takes from its own configuration.
	UnsetNotKnown Unset = iota
	// UnsetNull is null, or no blocks. After an apply, many providers store "", 0, false or an empty collection.
	UnsetNull
	// UnsetDefault is Shape.Default.
	UnsetDefault
	// UnsetComputed is unknown until the resource has been created.
	UnsetComputed
)

// Replacement says whether an edit replaces a resource.
type Replacement int

const (
	// NotKnown is an edit that could not be planned, or that the admitted versions treat differently.
	NotKnown Replacement = iota
	// Never is an update in place.
	Never
	// Always is a replacement.
	Always
	// WhenUnknown is a replacement only when the new value is unknown at plan, as the id of something new is.
	WhenUnknown
	// Sometimes depends on the values, or on other arguments.
	Sometimes
)

// Spelling is a set of ways in which two strings can differ and mean the same.
type Spelling int

const (
	// Case is the case of letters, and spaces: "West Europe" is westeurope.
	Case Spelling = 1 << iota
	// Ends is white space or a dot at either end.
	Ends
	// Link is all before the last slash: a name stands for a link to it.
	Link
	// Layout is the white space and the order of keys in JSON.
	Layout
)

// Computed reports whether the value is unknown until the resource has been created, unless it is written.
func (s *Shape) Computed() bool { return s != nil && s.Unset == UnsetComputed }

// At returns the shape at a path, or nil when nothing is known of it.
func (s *Shape) At(path ...string) *Shape {
	for _, name := range path {
		if s == nil {
			return nil
		}
		s = s.Children[name]
	}
	return s
}

// Replacing returns what a change of the value at a path does. What has no shape of its own does as all of the block
// or the collection around it does.
func (s *Shape) Replacing(path ...string) Replacement {
	for _, name := range path {
		if s == nil {
			break
		}
		if s.Children[name] == nil && s.Replaces == Sometimes {
			return NotKnown
		}
		if s.Children[name] == nil {
			break
		}
		s = s.Children[name]
	}
	if s == nil {
		return NotKnown
	}
	return s.Replaces
}

// IsWriteOnly reports whether the argument at a path is one that neither a plan nor the state holds, so that editing it
// plans nothing. The tables leave those out, and providers end their names in _wo, as in password_wo.
func (s *Shape) IsWriteOnly(path ...string) bool {
	last := len(path) - 1
	if !strings.HasSuffix(path[last], "_wo") {
		return false
	}
	if own := s.At(path...); own != nil && own.Settable {
		return false
	}
	// The keys of a map are the user's own.
	parent := s.At(path[:last]...)
	return last == 0 || parent != nil && parent.Block
}

// Same reports whether the provider may take two strings for one value, so that the edit is no change.
func (s *Shape) Same(a, b string) bool {
	if a == b || s == nil {
		return a == b
	}
	if s.Overlooks&Layout != 0 {
		var first, second any
		if json.Unmarshal([]byte(a), &first) == nil && json.Unmarshal([]byte(b), &second) == nil {
			return reflect.DeepEqual(first, second)
		}
	}
	return s.Overlooks.plain(a) == s.Overlooks.plain(b)
}

func (s Spelling) plain(text string) string {
	if s&Ends != 0 {
		text = strings.Trim(text, ". \t\r\n")
	}
	if s&Link != 0 {
		text = path.Base(text)
	}
	if s&Case != 0 {
		text = strings.ToLower(strings.ReplaceAll(text, " ", ""))
	}
	return text
}

// agreed returns what two versions of a shape have in common. What only one of them has is kept: a configuration that
// uses it has that version.
func agreed(a, b *Shape) *Shape {
	if a == nil {
		return b
	}
	if b == nil || a == b {
		return a
	}
	both := &Shape{
		Nesting:   common(a.Nesting, b.Nesting, AnyNesting),
		Block:     a.Block && b.Block,
		Primitive: common(a.Primitive, b.Primitive, cty.DynamicPseudoType),
		MaxItems:  common(a.MaxItems, b.MaxItems, 0),
		AsWritten: a.AsWritten && b.AsWritten,
		Settable:  a.Settable || b.Settable,
		Replaces:  common(a.Replaces, b.Replaces, NotKnown),
		Added:     common(a.Added, b.Added, NotKnown),
		Removed:   common(a.Removed, b.Removed, NotKnown),
		Kept:      a.Kept && b.Kept,
		Includes:  common(a.Includes, b.Includes, ""),
		Overlooks: a.Overlooks | b.Overlooks,
		Children:  maps.Clone(a.Children),
	}
	if a.Unset == b.Unset && a.Default == b.Default {
		both.Unset, both.Default = a.Unset, a.Default
	} else {
		// Writing a value may only spell out what one of the versions does by default.
		both.Added, both.Removed = atMostSometimes(both.Added), atMostSometimes(both.Removed)
	}
	for name, child := range b.Children {
		both.adopt(name, agreed(a.Children[name], child))
	}
	return both
}

func common[T comparable](a, b, otherwise T) T {
	if a == b {
		return a
	}
	return otherwise
}

func atMostSometimes(r Replacement) Replacement {
	if r == Always {
		return Sometimes
	}
	return r
}

func (s *Shape) adopt(name string, child *Shape) {
	if s.Children == nil {
		s.Children = map[string]*Shape{}
	}
	s.Children[name] = child
}

// edited returns a copy in which edit has changed the shape at a path. A step that is missing is made up.
func (s *Shape) edited(path Path, edit func(*Shape)) *Shape {
	result := Shape{Nesting: AnyNesting, Primitive: cty.DynamicPseudoType, Settable: true}
	if s != nil {
		result = *s
		result.Children = maps.Clone(s.Children)
	}
	if len(path) == 0 {
		edit(&result)
		return &result
	}
	child := result.Children[path[0]].edited(path[1:], edit)
	result.adopt(path[0], child)
	if result.Replaces != NotKnown && result.Replaces != child.Replaces {
		result.Replaces = Sometimes
	}
	return &result
}

// throughout returns a copy in which edit has changed a shape and all in it.
func (s *Shape) throughout(edit func(*Shape)) *Shape {
	result := *s
	result.Children = nil
	for name, child := range s.Children {
		result.adopt(name, child.throughout(edit))
	}
	edit(&result)
	return &result
}
