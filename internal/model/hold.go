package model

// The cloud will not delete a certificate, a security group or the like while something uses it:
//
//	resource "aws_lb_listener" "https" { certificate_arn = module.tls.arn }
//
// The catalogue has a row for each such argument. In an open view, that argument of each instance is traced to all that
// it may carry, and each of those is a Link. The links between the same two blocks are one Hold. What refers to no
// managed resource may still name a certificate, and is left to untracked.go.

import (
	"slices"
	"sync"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/graph"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/memo"
)

// Hold is one resource using another that cannot be deleted while it does. It stands for all their instances' Links.
type Hold struct {
	Holder, Held *config.Resource
	Argument     catalog.Path
	// InPlace is true when the holder is updated, not replaced or released, to move to another.
	InPlace bool
	// Verified is true when a source confirms InPlace.
	Verified bool
	// Written is the argument in the holder's block, and Origin where its value comes from.
	Written lang.Argument
	Origin  lang.Origin
	// Triggered is true when replace_triggered_by replaces the holder along with what it holds. That covers a
	// replacement, but not the removal of an instance.
	Triggered bool
}

// holding is all that the holding arguments of a configuration were traced to.
type holding struct {
	*Model
	readings
	holds []Hold
	of    map[*config.Resource][]Hold
	// places has the index in holds of each holder, held resource and argument.
	places map[holdKey]int
	// unread are the holds whose Origin is an unread module, and whose Held is nil.
	unread []Hold
	// loose are the values that name a certificate in some way other than a reference to it.
	loose     []looseHold
	untracked []Untracked
	// untrackedIn has the arguments of each holder that are among those.
	untrackedIn map[*config.Resource][]*config.Attribute
	imports     func() map[string][]config.Import
	// following has, for each holder, the resources that its name or its triggers follow.
	following map[*config.Resource]following
}

type holdKey struct {
	holder, held *config.Resource
	argument     string
}

func (h Hold) key() holdKey { return holdKey{h.Holder, h.Held, h.Argument.String()} }

// holdScope says which holds are traced. Those of certificates are always asked for, and the others, which are far
// more, seldom under the recommended preset.
type holdScope int

const (
	ofCertificates holdScope = iota
	ofOthers
	everyHold
)

// CertificateHolds returns the holds on certificates, in the order of the holders.
func (m *Model) CertificateHolds() []Hold {
	if len(m.Certificates()) == 0 {
		return nil
	}
	return m.certificateHolds().holds
}

// Holds returns those and then the others. Of the holders that hold one long list alike, the first stands for all.
func (m *Model) Holds() []Hold { return slices.Concat(m.CertificateHolds(), m.otherHolds().holds) }

// EveryHold has no holder left out, and so may be as many as the square of the source.
func (m *Model) EveryHold() []Hold { return m.traceHolds(everyHold).holds }

// HoldsOf returns the holds on one resource.
func (m *Model) HoldsOf(held *config.Resource) []Hold { return m.holdingOf(held).of[held] }

// UnreadHolds returns the holders whose certificate comes out of a module that could not be read.
func (m *Model) UnreadHolds() []Hold { return m.certificateHolds().unread }

func (m *Model) holdingOf(held *config.Resource) *holding {
	if m.IsCertificate(held) {
		return m.certificateHolds()
	}
	return m.otherHolds()
}

func (m *Model) traceHolds(scope holdScope) *holding {
	h := &holding{
		Model: m, readings: m.newReadings(), of: map[*config.Resource][]Hold{}, places: map[holdKey]int{},
		untrackedIn: map[*config.Resource][]*config.Attribute{}, imports: sync.OnceValue(m.Tree.Imports),
	}
	isOutOfScope := func(row catalog.Holder) bool {
		return scope != everyHold && m.holdsCertificates(row) != (scope == ofCertificates)
	}
	certificates := m.Certificates()
	traced := map[heldList]bool{}
	for _, holder := range m.Tree.Resources() {
		rows := lists.Without(m.Catalog.Holders(holder.Type), isOutOfScope)
		if holder.Mode != config.Managed || len(rows) == 0 {
			continue
		}
		isKnown := func(list SharedList, rows []catalog.Holder) bool {
			key := heldList{list, holder}
			if scope != everyHold && h.isPlain(holder, rows) {
				key.holder = nil
			}
			known := traced[key]
			traced[key] = true
			return known
		}
		for _, instance := range h.open.InstancesOf(holder) {
			for _, link := range h.open.linksOf(instance, rows, isKnown) {
				h.addLink(link, len(certificates) > 0)
			}
		}
		if len(certificates) > 0 && slices.ContainsFunc(rows, m.holdsCertificates) {
			h.addTextsByDefaults(holder, rows)
		}
	}
	h.matchLooseHolds(certificates)
	for _, hold := range h.holds {
		h.of[hold.Held] = append(h.of[hold.Held], hold)
	}
	return h
}

// heldList is a list with its holder, or with nil for all the plain ones.
type heldList struct {
	list   SharedList
	holder *config.Resource
}

// isPlain reports whether a holder's holds by some rows are like those of any other of its type: nothing makes it
// ignore or follow what it holds, and that is no certificate, whose rules speak of each holder.
func (h *holding) isPlain(holder *config.Resource, rows []catalog.Holder) bool {
	if holder.Ignores(rows[0].Argument) != nil || holder.Lifecycle("replace_triggered_by") != nil {
		return false
	}
	follows := h.followedBy(holder)
	return !slices.ContainsFunc(rows, func(row catalog.Holder) bool {
		for followed := range follows.arguments {
			if followed.Type == row.HeldType {
				return true
			}
		}
		return h.holdsCertificates(row)
	})
}

func holdFor(link Link) Hold {
	return Hold{
		Holder: link.Holder.Resource, Argument: link.Row.Argument, InPlace: link.Row.InPlace,
		Verified: link.Row.Verified, Written: link.Written, Origin: link.Origin,
	}
}

func (m *Model) holdsCertificates(row catalog.Holder) bool {
	return m.Catalog.Held(row.HeldType).Class == catalog.Certificate
}

func (h *holding) addLink(link Link, wantLoose bool) {
	switch origin := link.Origin; {
	case h.isHold(link):
		if !h.given.canMeet(origin.Resource(), link.Row.ReleasedWhen) {
			hold := holdFor(link)
			hold.Held = origin.Resource()
			h.add(hold)
		}
	case !h.holdsCertificates(link.Row), isManaged(origin):
	case origin.Kind == lang.FromUnread:
		h.addUnread(holdFor(link))
	case wantLoose:
		h.loose = append(h.loose, h.open.looseHold(link))
	}
}

func (h *holding) addUnread(hold Hold) {
	for _, earlier := range slices.Backward(h.unread) {
		if earlier.Holder != hold.Holder {
			break
		} else if earlier.Origin.Call == hold.Origin.Call {
			return
		}
	}
	if !hold.Origin.Call.IsCut() {
		h.unread = append(h.unread, hold)
	}
}

// addTextsByDefaults adds the texts that a holder of certificates is given when variables have their defaults.
func (h *holding) addTextsByDefaults(holder *config.Resource, rows []catalog.Holder) {
	for _, instance := range h.given.InstancesOf(holder) {
		for _, link := range h.given.linksOf(instance, rows, nil) {
			if h.holdsCertificates(link.Row) && link.Origin.Kind == lang.FromText {
				h.loose = append(h.loose, h.given.looseHold(link))
			}
		}
	}
}

func (h *holding) add(hold Hold) {
	key, held := hold.key(), hold.Held
	at, known := h.places[key]
	saysMore := !known || h.holds[at].Origin.Unevaluated && !hold.Origin.Unevaluated
	if held == hold.Holder || !saysMore {
		return
	}
	follows := h.followedBy(hold.Holder)
	// The identifier of a successor is unknown at plan, and some providers replace the holder for that alone.
	replacedByUnknown := h.ShapeOf(hold.Holder).Replacing(hold.Argument...) == catalog.WhenUnknown
	hold.Triggered = follows.triggers[held]
	hold.InPlace = hold.InPlace && !follows.arguments[held] && !replacedByUnknown
	if known {
		h.holds[at] = hold
		return
	}
	h.places[key] = len(h.holds)
	h.holds = append(h.holds, hold)
}

// following is the resources whose replacement replaces a holder, whatever its holding argument would do.
type following struct {
	// arguments has those whose identifier, which each successor has anew, is in an argument that replaces the holder.
	arguments map[*config.Resource]bool
	// triggers has those that its replace_triggered_by names, or that are given to a resource which it names.
	triggers map[*config.Resource]bool
}

func (h *holding) followedBy(holder *config.Resource) following {
	return memo.Get(&h.following, holder, func() following { return h.findFollowed(holder) })
}

func (h *holding) findFollowed(holder *config.Resource) following {
	found := following{map[*config.Resource]bool{}, map[*config.Resource]bool{}}
	for _, trigger := range holder.Lifecycle("replace_triggered_by").Elements() {
		if named := triggerIn(holder.Module, trigger); named != nil {
			found.triggers[named] = true
			for _, origin := range h.open.origins(named, nil, lang.Influences) {
				found.triggers[origin.Resource()] = true
			}
		}
	}
	follow := func(argument string, reach lang.Reach) {
		for _, origin := range h.open.origins(holder, catalog.Path{argument}, reach) {
			if holder.Ignores([]string{argument}) == nil && !origin.Written && h.identifies(origin) {
				found.arguments[origin.Resource()] = true
			}
		}
	}
	if unique := h.UniqueName(holder); unique != nil {
		follow(unique.Argument, lang.Influences)
		follow(unique.Prefix, lang.Influences)
	}
	for _, written := range holder.Block.Attributes {
		if h.ShapeOf(holder).Replacing(written.Name) == catalog.Always {
			follow(written.Name, lang.Elements)
		}
	}
	return found
}

func triggerIn(module *config.Module, trigger hclsyntax.Expression) *config.Resource {
	return module.Resource(config.ParseRef(config.Traversal(trigger)).Resource)
}

// Wedges reports whether the held resource would be deleted while the holder still has it.
func (m *Model) Wedges(hold Hold) bool {
	alwaysReleased := hold.Triggered && hold.Held.Block.Repetition() == nil
	return hold.InPlace && m.DeletedFirst(hold.Held) && !alwaysReleased
}

// Certain reports whether the source proves that a hold which Wedges does so on any replacement.
func (m *Model) Certain(hold Hold) bool {
	return hold.Proven() && !hold.Triggered && m.Graph.Flag(hold.Held).Kind == graph.Unset
}

// Proven reports whether both the cloud's refusal and the way of the value are beyond doubt.
func (h Hold) Proven() bool { return h.Verified && !h.Origin.Unevaluated }

// DeletedFirst reports whether a held type is deleted before its successor is made, unless an unread module
// passes it create_before_destroy.
func (m *Model) DeletedFirst(held *config.Resource) bool {
	flag := m.Graph.Flag(held)
	return (flag.Kind == graph.Unset || flag.Unread != nil) && m.IsDeleted(held)
}

// IsDeleted reports whether the old object of a held type is deleted at all, and not just left behind.
func (m *Model) IsDeleted(held *config.Resource) bool {
	skip := m.Catalog.Held(held.Type).SkipDelete
	return !held.IsNeverDestroyed() && (skip == nil || !m.holdingOf(held).given.canMeet(held, skip))
}

// Crossings returns the module boundaries between the held resource and the holder, in that order.
func (h Hold) Crossings() []lang.Hop {
	return lists.Without(h.Origin.Route, func(hop lang.Hop) bool { return hop.Call == nil })
}
