// Package diagram answers what a picture of who holds what looks like, in Mermaid and in DOT.
package diagram

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/graph"
	"tflint-ruleset-lifecycle/internal/inspect"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/memo"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/rules"
)

// Diagram shows the resources that hold or are held, inside their modules.
type Diagram struct {
	root  *group
	edges []*edge

	model    *model.Model
	reported []findings.Finding
	// groups and nodes are keyed by address, so that the base's fall together with the present ones.
	groups map[string]*group
	nodes  map[string]*node
}

// group is a module. Identifiers are made up, so that only labels carry the user's text.
type group struct {
	id     string
	label  string
	nodes  []*node
	groups []*group
}

type node struct {
	id    string
	label []string
	style nodeStyle
	edges []*edge
}

// nodeStyle is how a resource comes by create_before_destroy, unless a change replaces or deletes it.
type nodeStyle struct {
	class, fill, stroke string
	dashed              bool
}

var (
	unset     = nodeStyle{"unset", "#ffffff", "#57606a", false}
	declared  = nodeStyle{"declared", "#d2f4dc", "#1a7f37", false}
	inherited = nodeStyle{"inherited", "#ecfbf0", "#1a7f37", true}
	possible  = nodeStyle{"possible", "#fff8c5", "#9a6700", true}
	changed   = nodeStyle{"changed", "#ffebe9", faultColor, false}
)

const faultColor = "#cf222e"

// wedgeMark is in the label too, since colour alone would be lost on some readers, and in the text.
const wedgeMark = "WEDGES"

// edge runs from a holder to what it holds.
type edge struct {
	from, to *node
	argument string
	// remark is set on a hold that only the base has.
	remark string
	// replaced means that the holder is replaced with what it holds, and so lets go in time.
	replaced bool
	faulty   bool
}

func (e *edge) label() []string {
	lines := []string{e.argument}
	if e.remark != "" {
		lines = append(lines, e.remark)
	}
	switch {
	case e.faulty:
		return append(lines, wedgeMark)
	case e.replaced:
		return append(lines, "replaced with it")
	}
	return lines
}

// New starts an empty picture of a model. Only what is reported will be marked as wedging.
func New(m *model.Model, reported []findings.Finding) *Diagram {
	d := &Diagram{model: m, reported: reported, root: &group{}}
	d.groups = map[string]*group{"": d.root}
	return d
}

// DrawHolds draws the holds of the model, what its applies destroy, and the other roots that read from it.
func (d *Diagram) DrawHolds(applies []inspect.Apply) {
	for _, hold := range d.model.EveryHold() {
		e := d.edge(d.node(d.model, hold.Holder), d.node(d.model, hold.Held), hold, "")
		e.faulty = e.faulty || d.isReportedHazard(hold)
	}
	for _, apply := range applies {
		d.drawDestroys(apply)
	}
	for _, apply := range applies {
		if own := apply.Links(); own != nil {
			d.drawReaders(own)
		}
	}
}

// Empty reports whether there is nothing to see.
func (d *Diagram) Empty() bool { return len(d.root.nodes)+len(d.root.groups) == 0 }

func (d *Diagram) reportsOn(r *config.Resource) []findings.Finding {
	dir := filepath.Clean(d.model.Tree.Path(r.Module.Dir))
	return lists.Filter(d.reported, func(f findings.Finding) bool {
		address, _, _ := strings.Cut(f.Fault.Subject, " ")
		return f.Fault.Dir == dir && address == r.Key.String()
	})
}

// isReportedHazard accepts the holder that a finding names, and the others that are as sure to wedge.
func (d *Diagram) isReportedHazard(hold model.Hold) bool {
	namesHolder := func(related findings.Related) bool { return related.At == hold.Holder.Block.Header }
	return d.model.Wedges(hold) && slices.ContainsFunc(d.reportsOn(hold.Held), func(f findings.Finding) bool {
		isHazard := f.Fault.Kind == findings.InUse && f.Standing != findings.Change
		return isHazard && (d.model.Certain(hold) || slices.ContainsFunc(f.Related, namesHolder))
	})
}

func (d *Diagram) edge(from, to *node, hold model.Hold, remark string) *edge {
	for _, drawn := range from.edges {
		if drawn.to == to && drawn.argument == hold.Argument.String() {
			return drawn
		}
	}
	e := &edge{from: from, to: to, argument: hold.Argument.String(), remark: remark, replaced: !hold.InPlace}
	d.edges = append(d.edges, e)
	from.edges = append(from.edges, e)
	return e
}

// groupIn returns the group that has a key, and adds it to another if it is new.
func (d *Diagram) groupIn(outer *group, key, label string) *group {
	return memo.Get(&d.groups, key, func() *group {
		g := &group{id: fmt.Sprint("m", len(d.groups)), label: label}
		outer.groups = append(outer.groups, g)
		return g
	})
}

// nodeIn does the same for a node.
func (d *Diagram) nodeIn(g *group, key string, style nodeStyle, label ...string) *node {
	return memo.Get(&d.nodes, key, func() *node {
		n := &node{id: fmt.Sprint("r", len(d.nodes)), label: label, style: style}
		g.nodes = append(g.nodes, n)
		return n
	})
}

func (d *Diagram) group(module *config.Module) *group {
	if module.IsRoot() {
		return d.root
	}
	label := fmt.Sprintf("module.%s (%s)", module.Call.Name, filepath.ToSlash(module.Dir))
	return d.groupIn(d.group(module.Call.Caller), module.Call.Address(), label)
}

func (d *Diagram) node(m *model.Model, r *config.Resource) *node {
	add := func(style nodeStyle, remarks ...string) *node {
		return d.nodeIn(d.group(r.Module), r.Address(), style, append([]string{r.Key.String()}, remarks...)...)
	}
	switch flag := m.Graph.Flag(r); flag.Kind {
	case graph.Declared:
		return add(declared, "create_before_destroy")
	case graph.Inherited:
		return add(inherited, "inherits create_before_destroy", "from "+rules.Beside(flag.From, r))
	case graph.Possible:
		return add(possible, "may have create_before_destroy")
	default:
		return add(unset)
	}
}
