package diagram

import (
	"fmt"
	"strings"
	"unicode"
)

// Mermaid returns the diagram as a Mermaid flowchart.
func (d *Diagram) Mermaid() string {
	var out strings.Builder
	out.WriteString("flowchart LR\n")
	d.root.mermaid(&out, "  ")
	for i, e := range d.edges {
		arrow := "-->"
		switch {
		case e.faulty:
			arrow = "==>"
		case e.replaced:
			arrow = "-.->"
		}
		fmt.Fprintf(&out, "  %s %s|%s| %s\n", e.from.id, arrow, mermaidLabel(e.label()...), e.to.id)
		if e.faulty {
			fmt.Fprintf(&out, "  linkStyle %d stroke:%s,color:%[2]s\n", i, faultColor)
		}
	}
	for _, style := range []nodeStyle{unset, declared, inherited, possible, changed} {
		dashes := ""
		if style.dashed {
			dashes = ",stroke-dasharray:4 3"
		}
		fmt.Fprintf(&out, "  classDef %s fill:%s,stroke:%s,color:#000%s\n", style.class, style.fill, style.stroke, dashes)
	}
	return out.String()
}

func (g *group) mermaid(out *strings.Builder, indent string) {
	for _, n := range g.nodes {
		fmt.Fprintf(out, "%s%s[%s]:::%s\n", indent, n.id, mermaidLabel(n.label...), n.style.class)
	}
	for _, child := range g.groups {
		fmt.Fprintf(out, "%ssubgraph %s[%s]\n", indent, child.id, mermaidLabel(child.label))
		child.mermaid(out, indent+"  ")
		fmt.Fprintf(out, "%send\n", indent)
	}
}

// mermaidLabel quotes lines of text. Mermaid reads HTML and Markdown even inside quotes, so all but the plainest
// characters are written as its entity codes.
func mermaidLabel(lines ...string) string {
	var out strings.Builder
	for i, line := range lines {
		if i > 0 {
			out.WriteString("<br>")
		}
		for _, r := range line {
			if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" ._-/()", r) {
				out.WriteRune(r)
			} else {
				fmt.Fprintf(&out, "#%d;", r)
			}
		}
	}
	return `"` + out.String() + `"`
}
