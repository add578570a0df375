package diagram

import (
	"fmt"
	"strings"
)

// DOT returns the diagram in the language of Graphviz.
func (d *Diagram) DOT() string {
	var out strings.Builder
	out.WriteString(`digraph holds {
  graph [rankdir=LR, fontname=Helvetica, fontsize=11, labeljust=l, style=rounded, color="#8c959f"]
  node [shape=box, fontname=Helvetica, fontsize=11, margin="0.15,0.08"]
  edge [fontname=Helvetica, fontsize=10]
`)
	d.root.dot(&out, "  ")
	for _, e := range d.edges {
		style := ""
		switch {
		case e.faulty:
			style = fmt.Sprintf(", color=%q, fontcolor=%[1]q, penwidth=2.5", faultColor)
		case e.replaced:
			style = ", style=dashed"
		}
		fmt.Fprintf(&out, "  %s -> %s [label=%s%s]\n", e.from.id, e.to.id, dotLabel(e.label()...), style)
	}
	return out.String() + "}\n"
}

func (g *group) dot(out *strings.Builder, indent string) {
	for _, n := range g.nodes {
		style := "filled"
		if n.style.dashed {
			style += ",dashed"
		}
		fmt.Fprintf(out, "%s%s [label=%s, style=%q, fillcolor=%q, color=%q]\n",
			indent, n.id, dotLabel(n.label...), style, n.style.fill, n.style.stroke)
	}
	for _, child := range g.groups {
		fmt.Fprintf(out, "%ssubgraph cluster_%s {\n%[1]s  label=%[3]s\n", indent, child.id, dotLabel(child.label))
		child.dot(out, indent+"  ")
		fmt.Fprintf(out, "%s}\n", indent)
	}
}

// Graphviz reads HTML entities even in a quoted label.
var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\n`)

func dotLabel(lines ...string) string {
	return `"` + dotEscapes.Replace(strings.Join(lines, "\n")) + `"`
}
