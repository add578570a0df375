package catalog

import (
	"regexp"
	"slices"
	"strings"
)

// Class says which rule looks after a held type, and under which preset.
type Class int

const (
	// Certificate is any TLS certificate.
	Certificate Class = iota
	// OftenReplaced is a type that ordinary edits replace, such as a launch configuration.
	OftenReplaced
	// SeldomReplaced is a type that wedges only on a rename or a removal, such as a security group.
	SeldomReplaced
	// SeldomHeld is the same for a type of which most objects have no holder, such as a load balancer. One that
	// goes out of sight is not taken to be held there.
	SeldomHeld
)

// IsSeldom reports whether the type is too seldom in trouble to be a hazard under the recommended preset.
func (c Class) IsSeldom() bool { return c == SeldomReplaced || c == SeldomHeld }

// Held is a resource type that the cloud refuses to delete while something uses it.
type Held struct {
	Type  string
	Class Class
	// IDs are the attributes by which a holder names it.
	IDs []string
	// SkipDelete holds of an instance whose object is left behind, so that nothing wedges.
	SkipDelete *Condition
	// Pasted matches the start of a full identifier of this type, or is nil.
	// Two types that the cloud stores as one kind of object have the same expression.
	Pasted *regexp.Regexp
	Issuance
	// Caveat is one short sentence that advice to set create_before_destroy must add, or "".
	Caveat string
}

// Issuance is how a certificate comes to be issued after it has been created.
type Issuance struct {
	// Validation is the resource type that waits until it is issued, or "". It names it in ValidationArgument.
	Validation         string
	ValidationArgument Path
	// PendingWhen holds of one that is created before it is issued.
	PendingWhen *Condition
}

// FlagMayFail reports whether create_before_destroy must be left to the user. For a subnet it cures a rare failure, and
// may cause a new one.
func (h *Held) FlagMayFail() bool { return h.Class.IsSeldom() && h.Caveat != "" }

// Held returns what is known of a resource type that cannot be deleted while in use, or nil for any other.
func (c *Catalog) Held(typ string) *Held { return first(heldTopic.overridden(c, typ)) }

func readHeld(e entry) *Held {
	e.require("class", "ids")
	validation, argument, _ := strings.Cut(e.text("validation"), ".")
	return &Held{
		Type:       e.key(),
		Class:      choice(e, "class", classes, ""),
		IDs:        e.names("ids"),
		SkipDelete: e.condition("skip_delete"),
		Pasted:     e.pattern("pasted"),
		Issuance:   Issuance{validation, parsePath(argument), e.condition("pending_when")},
		Caveat:     e.text("caveat"),
	}
}

// Holder is an argument through which one type uses a held type.
type Holder struct {
	Type     string
	Argument Path
	HeldType string
	// InPlace is true when changing the argument updates the holder, and false when it replaces it.
	InPlace bool
	// Verified is false when no source confirms InPlace, or the admitted versions of the provider disagree. Such a
	// row never backs an error.
	Verified bool
	// ReleasedWhen holds of a held instance whose delete makes this holder let go.
	ReleasedWhen *Condition

	versions span
}

// Holders returns the arguments through which a resource type holds anything, one for each argument and held type.
func (c *Catalog) Holders(typ string) []Holder {
	own, builtin := holdersTopic.declared(c, typ), holdersTopic.builtin(typ)
	if builtin == nil {
		return own
	}
	return c.holders.Get(typ, func() []Holder {
		var holders []Holder
		for _, holder := range builtin {
			if !c.admits(typ).overlaps(holder.versions) || slices.ContainsFunc(own, holder.sameHold) {
				continue
			}
			holder.Verified = holder.Verified && c.admits(typ).within(holder.versions)
			// Of two rows for different versions, the one in which the hold can wedge is kept.
			if at := slices.IndexFunc(holders, holder.sameHold); at >= 0 {
				holders[at].InPlace = holders[at].InPlace || holder.InPlace
			} else {
				holders = append(holders, holder)
			}
		}
		return slices.Clip(append(holders, own...))
	})
}

func (h Holder) sameHold(other Holder) bool {
	return h.HeldType == other.HeldType && slices.Equal(h.Argument, other.Argument)
}

// readHolders returns one for each pair of an argument and a held type.
func readHolders(e entry) []Holder {
	e.require("holds", "arguments", "change")
	holder := Holder{
		Type:         e.key(),
		InPlace:      choice(e, "change", changeIsInPlace, ""),
		Verified:     e.text("evidence") != "unverified",
		ReleasedWhen: e.condition("released_when"),
		versions:     e.versions(),
	}
	heldTypes := e.names("holds")
	var holders []Holder
	for _, holder.Argument = range e.paths("arguments") {
		for _, holder.HeldType = range heldTypes {
			holders = append(holders, holder)
		}
	}
	return holders
}

// Switches returns the arguments by which a resource type names the holders that the cloud moves from one object to
// another in each deployment, as a blue-green release moves a listener between two target groups.
func (*Catalog) Switches(typ string) []Path { return deploymentsTopic.builtin(typ) }
