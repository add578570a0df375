package forecast

import (
	"fmt"
	"slices"

	"tflint-ruleset-lifecycle/internal/links"
	"tflint-ruleset-lifecycle/internal/lists"
)

// Link is another root module that reads from one which the change touches, and so may need an apply after it.
type Link struct {
	Module      string     `json:"module"`
	Environment string     `json:"environment"`
	Reader      string     `json:"reader"`
	Through     links.Kind `json:"through"`
	// Holds has what the reader holds of the objects that the change destroys.
	Holds []Hold `json:"holds"`
}

// Hold is a resource of the reader that uses an instance of the module.
type Hold struct {
	Address string `json:"address"`
	Holder  string `json:"holder"`
}

// Links returns one for each reader of the source, and each way in which it reads.
func (s Source) Links(own *links.Links) (all []Link) {
	find := func(link links.Link) *Link {
		at := slices.IndexFunc(all, func(l Link) bool {
			return l.Reader == link.Reader.Name() && l.Through == link.Kind
		})
		if at < 0 {
			at = len(all)
			all = append(all, Link{s.Module, s.Environment, link.Reader.Name(), link.Kind, []Hold{}})
		}
		return &all[at]
	}
	for _, hold := range own.InUse(s.Plans[0]) {
		link := find(hold.Link)
		link.Holds = lists.AppendNew(link.Holds, Hold{hold.Held.Shown().String(), hold.Holder.Address()})
	}
	for _, link := range own.Readers() {
		find(link)
	}
	return all
}

func (l Link) sentence(quote quoter) string {
	source := section{module: l.Module, environments: []string{l.Environment}}
	title := source.title(quote)
	if l.Environment != "" {
		title += ","
	}
	return fmt.Sprintf("%s is read by %s, through a %s.", title, quote(l.Reader), l.Through)
}

func (h Hold) sentence(quote quoter) string {
	return fmt.Sprintf("%s there holds %s, which is destroyed.", quote(h.Holder), quote(h.Address))
}
