package diagram

import (
	"tflint-ruleset-lifecycle/internal/links"
	"tflint-ruleset-lifecycle/internal/model"
)

// drawReaders draws the other roots that read from this one, each with what reads and what holds.
func (d *Diagram) drawReaders(own *links.Links) {
	readers := own.Readers()
	for _, hold := range own.Holds() {
		d.holdFromOutside(hold)
	}
	for _, link := range readers {
		label := "terragrunt.hcl"
		if link.Data != nil {
			label = link.Data.Address()
		}
		d.outside(link.Reader, label, "reads this root through a "+string(link.Kind))
	}
}

func (d *Diagram) holdFromOutside(hold links.Hold) *edge {
	held := d.node(hold.Owner.Model(), hold.Held.Resource)
	holder := d.outside(hold.Reader, hold.Holder.Address())
	return d.edge(holder, held, model.Hold{Argument: hold.Argument, InPlace: true}, "through a "+string(hold.Kind))
}

// outside returns the node of a block in another root. No address starts with a space, as its keys do.
func (d *Diagram) outside(root *links.Root, label ...string) *node {
	key := " " + root.Name()
	return d.nodeIn(d.groupIn(d.root, key, "root "+root.Name()), key+" "+label[0], unset, label...)
}
