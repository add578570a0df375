package witness

import (
	"cmp"
	"slices"
	"unique"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/memo"
)

// This file picks the next input to try. Twenty bools have a million combinations, but a trial reads only a few of
// them, and the others cannot change how it goes. Take
//
//	id = var.public ? aws_eip.this[0].id : null    # aws_eip.this has count = var.create ? 1 : 0
//
// With both true, the index finds its element, and that rests on create alone. So the next trial has create = false,
// and fails. Had public been false too, that outcome would rest on public alone, and the third trial would change it.

// pin fixes a cell for a part of the search. Pins chain, and the latest for a cell counts.
type pin struct {
	*choice
	// covered is how many of the cell's candidates other parts of the search look after. Later ones, which only a
	// suggestion brings up, are still to be tried here.
	covered int
	// step is the change that led to it. It is the zero change for a pin that only keeps a cell as it is.
	step    change
	earlier *pin
}

// An explorer runs through inputs, the fewest changes first. After each trial it tries every other value of every
// input that the outcome rested on, and of no other.
//
// That is still too many where a dozen lists feed one max(). So a change that was already tried after a trial that
// went the same way waits in the idle queue, which has turns only while the search is small. A small space is covered
// in full, and a large one as far as single changes make a difference.
type explorer struct {
	w *sandbox
	// invents is set when it also tries values that nothing can attest.
	invents bool
	// tested has the choices that the tests met on the way attest.
	tested     map[*choice]bool
	candidates map[*cell][]*choice
	// pinned are the cells that have a pin now.
	pinned []*cell
	// pins are those of the trial under way.
	pins        *pin
	queue, idle []*pin
	// work is a measure of the trials so far that, unlike steps, does not depend on what other searches left computed.
	work  int
	tried map[change]bool
	// switches are the bools that some outcome rested on, and thrown counts the trials that set them all alike.
	switches []*cell
	thrown   int
}

// maxIdleWork is enough for a hundred or two trials of a short guard. They would not go far among more than
// maxIdleCells.
const (
	maxIdleCells  = 7
	maxIdleWork   = 2500
	workPerTrial  = 8
	maxIdleTrials = maxIdleWork / workPerTrial
)

// change is a new value, or a new key of a map, after a trial that took some course.
type change struct {
	course uint64
	of     *place
	to     unique.Handle[string]
}

func (w *sandbox) newExplorer(invents bool) *explorer {
	return &explorer{w: w, invents: invents, queue: []*pin{nil}, tested: map[*choice]bool{}, tried: map[change]bool{}}
}

func (x *explorer) isSmall() bool { return x.work < maxIdleWork && len(x.candidates) <= maxIdleCells }

// next sets the inputs for another trial, and reports whether there is one.
func (x *explorer) next() bool {
	from := &x.queue
	if len(x.queue) == 0 && x.isSmall() {
		from = &x.idle
	} else if len(x.queue) == 0 {
		x.throwSwitches()
	}
	if len(*from) == 0 || x.w.in.Spent() {
		return false
	}
	x.pins = (*from)[0]
	*from = (*from)[1:]
	x.apply(x.pins)
	return true
}

// throwSwitches queues a trial with every switch off, and the next time one with every switch on. What is made if any
// of several switches says so is missing only then, and no single change brings a large search nearer to that.
func (x *explorer) throwSwitches() {
	if len(x.switches) < 2 || x.thrown == 2 {
		return
	}
	throw := func(c *cell) *choice { return c.boolean(x.thrown == 1) }
	x.queue = append(x.queue, pinsOf(lists.Map(x.switches, throw)))
	x.thrown++
}

// apply sets the inputs to those as given, but for the pins.
func (x *explorer) apply(pins *pin) {
	for _, c := range x.pinned {
		c.current = c.asGiven()
		c.pin = nil
	}
	x.pinned = x.pinned[:0]
	for p := pins; p != nil; p = p.earlier {
		x.w.in.Spend(1)
		if c := p.cell; c.pin == nil {
			x.pinned = append(x.pinned, c)
			c.pin = p
			c.current = p.choice
		}
	}
}

// changes returns the choices that some pins, which must be applied, put in place of those as given. The earliest
// comes first.
func (x *explorer) changes(pins *pin) []*choice {
	var changes []*choice
	for p := pins; p != nil; p = p.earlier {
		if p.cell.pin == p && p.cell.changed() {
			changes = append(changes, p.choice)
		}
	}
	slices.Reverse(changes)
	return changes
}

func pinsOf(changes []*choice) *pin {
	var pins *pin
	for _, changed := range changes {
		pins = &pin{choice: changed, earlier: pins}
	}
	return pins
}

func byName(a, b *input) int { return cmp.Compare(a.name, b.name) }

func (x *explorer) admits(option *choice) bool {
	if x.invents {
		return true
	}
	mayBeAttested := x.hasEvidence(option) || option.isStandIn() || option.isFilling()
	return mayBeAttested && !option.guessesAShape() && !option.overridesEnvironment()
}

func (x *explorer) hasEvidence(option *choice) bool {
	return option.evidence != byNothing || x.tested[option]
}

// candidatesOf returns the values to try for a cell, starting with the one as given.
func (x *explorer) candidatesOf(c *cell) []*choice {
	return memo.Get(&x.candidates, c, func() []*choice {
		if c.ty.Type == cty.Bool {
			x.switches = append(x.switches, c)
		}
		isBarred := func(option *choice) bool { return option != c.asGiven() && !x.admits(option) }
		return lists.Without(c.choices, isBarred)
	})
}

// learn takes up the values that a log suggests.
func (x *explorer) learn(log []*lang.Note) {
	for _, note := range log {
		if note.Kind != lang.Suggestion {
			continue
		}
		option := choiceOf(note)
		if note == &option.tested {
			x.tested[option] = true
		}
		candidates := x.candidatesOf(option.cell)
		if option.addedKey() == "" && x.admits(option) && !slices.Contains(candidates, option) {
			x.candidates[option.cell] = append(candidates, option)
		}
	}
}

// pinCost is the steps charged for a place in a queue, which bounds its memory.
const pinCost = 2

// branch queues every change of an input in the log, after a trial that took this course. Each change keeps as they
// are the inputs before it that are sure to be changed in turn, so that few combinations are tried twice.
func (x *explorer) branch(course uint64) {
	x.work += workPerTrial + x.w.log.Mark()
	reason := x.w.log.Compact(0)
	x.learn(reason)
	pins := x.pins
	for _, note := range reason {
		option := choiceOf(note)
		if option == nil {
			continue
		}
		c := option.cell
		from := 1
		if c.pin != nil {
			from = c.pin.covered
		}
		if note.Kind == lang.Suggestion {
			// Adding a key is one change, whichever others the map has, and makes sense only from those.
			if key := option.addedKey(); key != "" && x.admits(option) {
				added := change{course, c.place, unique.Make("+" + key)}
				x.enqueue(added, &pin{choice: option, covered: from, earlier: x.pins})
			}
			continue
		}
		candidates := x.candidatesOf(c)
		sure := false
		for _, candidate := range candidates[min(from, len(candidates)):] {
			changed := &pin{choice: candidate, covered: len(candidates), earlier: pins}
			sure = x.enqueue(change{course, c.place, candidate.handle}, changed) || sure
		}
		if sure {
			pins = &pin{choice: option, covered: len(candidates), earlier: pins}
		}
	}
}

// enqueue reports whether the change is sure to be tried.
func (x *explorer) enqueue(tried change, pins *pin) bool {
	if x.w.in.Spend(pinCost); !x.invents && x.relatesMadeUpKeys(pins.choice) {
		return false
	}
	if pins.step = tried; !x.tried[tried] {
		x.tried[tried] = true
		x.queue = append(x.queue, pins)
		return true
	}
	if x.isSmall() && len(x.idle) < maxIdleTrials {
		x.idle = append(x.idle, pins)
	}
	return false
}

// rejected is told that the input of this trial is not allowed. Its last change then says nothing of what the same
// change does to another input, so that gets a turn of its own.
func (x *explorer) rejected() {
	if x.pins == nil {
		return
	}
	if at := slices.IndexFunc(x.idle, func(waiting *pin) bool { return waiting.step == x.pins.step }); at >= 0 {
		x.queue = append(x.queue, x.idle[at])
		x.idle = slices.Delete(x.idle, at, at+1)
	}
}
