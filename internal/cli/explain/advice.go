package explain

// Whoever follows the steps to the letter must end with a clean run and all their data. So every way keeps to this:
//
//   - The step that keeps the object comes first, and the one that lifts a protection last.
//   - Only an object that surely holds no data is told to take another name.
//   - A step that deletes or replaces a live object says so.

import (
	"fmt"

	"al.essio.dev/pkg/shellescape"

	"tflint-ruleset-lifecycle/docs"
	"tflint-ruleset-lifecycle/rules"
)

// advice is what happened, and the way out.
type advice struct {
	findings []string
	steps    []step
	// page is a rule's own way out, in place of steps.
	page string
}

// step is one thing to do, with the commands or the block that do it.
type step struct {
	text string
	code []string
}

func (a *advice) found(format string, args ...any) *advice {
	a.findings = append(a.findings, fmt.Sprintf(format, args...))
	return a
}

func (a *advice) do(text string, code ...string) *advice {
	a.steps = append(a.steps, step{text, code})
	return a
}

func found(format string, args ...any) *advice { return new(advice).found(format, args...) }

// fromPage gives the last section of the rule's page, for a failure whose way out needs no address.
func fromPage(s *subject) *advice {
	// A test sees to it that each row's rule has a page.
	text, _ := docs.WayOut(s.row.rule)
	return &advice{page: text}
}

// readThePlan follows each step that replaces an object, since what refers to it may be replaced along with it.
const readThePlan = " Read the plan first: it must replace nothing that holds data."

// keep adds the steps after which nothing deletes the object.
func (a *advice) keep(s *subject) *advice {
	a.nameLosses(s)
	switch next := s.successor(); {
	case s.isDeposed():
		a.found("Its successor exists already, and starts empty. " +
			"It is the old, deposed object that each apply will try to delete.")
		return a.do("To keep the data, copy it from the old object to the new one before any other apply.")
	case next != nil && next.sure:
		a.found("%s is new, and has the same name.", next.address)
		a.do("To keep it, add this to the root module:", rules.MovedBlock(s.spelt(), next.address.String())...)
	case next != nil:
		a.do("To keep it, put its block back. Or, only if "+next.address.String()+
			" is meant to be the same object, add this to the root module:",
			rules.MovedBlock(s.spelt(), next.address.String())...)
	case s.isRemoved():
		a.do("To keep it, put it back in the source as it was.", s.showBase()...)
	case s.isTornDown():
		return a.do("To keep it, stop destroying. A plan shows what the destroy has deleted already:",
			s.command("plan"))
	case s.site != nil:
		a.do("To keep it, undo the edit that replaces it. The plan marks that with \"forces replacement\".",
			s.diffBase()...)
	default:
		a.do("To keep it, undo the edit that removes or replaces it. If it only has a new address, add a moved block.")
	}
	return a.do("Plan. It must neither delete nor replace "+s.name()+".", s.command("plan"))
}

// nameLosses names the stores that the same run has deleted. A protected server does not protect its databases, which
// go first.
func (a *advice) nameLosses(s *subject) {
	for _, o := range s.run.objects {
		if o.deleted && o.unit == s.unit && s.catalog.Store(o.address.Resource.Type) != nil {
			a.found("This run has already deleted %s, which may have held data. "+
				"If that was not meant, restore it at once.", o.address)
		}
	}
}

// showBase returns the command that prints the base's file, if the base has the block.
func (s *subject) showBase() []string {
	if s.site.base == nil || s.site.base.resource == nil || !s.site.base.resource.Module.Owned() {
		return nil
	}
	file := fileOf(s.site.base.resource, s.site.Tree.Files(), s.site.Dir)
	return []string{"git show " + shellescape.Quote(s.site.Applied.Short()+":./"+file)}
}

// diffBase returns the command that prints the edits since the base, if there is one.
func (s *subject) diffBase() []string {
	if s.site == nil || s.site.base == nil {
		return nil
	}
	return []string{"git diff " + s.site.Applied.Short()}
}
