package witness

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/memo"
)

// A sandbox is an interpreter with inputs that can be changed. It supplies them as a lang.Inputs, and learns which
// other values are worth trying as a lang.Watcher.
type sandbox struct {
	tree *config.Tree
	in   *lang.Interpreter
	// log is where the interpreter notes what the evaluation under way rests on.
	log *lang.Log

	given     func(name string) (cty.Value, bool)
	variables map[string]*input
	workspace *cell
	// outside keeps the answer of outsideValues.
	outside []cty.Value
	// madeUp is the word that the search makes strings up from.
	madeUp word
	// outputs are those of modules that were not read. With a nil map they stay unknown.
	outputs map[unreadOutput]*cell

	// filled is not nil while readTests runs, and has the cells that it has given a value.
	filled   map[*cell]bool
	routes   map[*config.Module][]stage
	opened   map[opening]*lang.Memo[lang.Repetitions]
	patterns map[string]pattern
	// blank stands in for elements that do not matter.
	blank []*lang.Thunk
	// written keeps the answers of inSource.
	written map[string]bool
}

// An input is something that the search may change.
type input struct {
	kind inputKind
	name string
	cell *cell
	// outside is the value that it is given from outside the source, which no message may show, or NilVal.
	outside cty.Value
	// sensitive is set when not even its default may be shown.
	sensitive bool
	// call is the unread module that an output is of.
	call *config.Call
	// madeUp is that of its sandbox.
	madeUp word
}

// inputKind says where an input comes from.
type inputKind int

const (
	// variableInput is a variable of the root module, declared or not.
	variableInput inputKind = iota
	// workspaceInput is terraform.workspace.
	workspaceInput
	// outputInput is an output of a module that was not read. It is only ever assumed to open a guard.
	outputInput
)

type unreadOutput struct {
	call *config.Call
	name string
}

// newSandbox returns one that makes strings up from that word, or from a later one if the configuration has it.
func newSandbox(tree *config.Tree, options Options, madeUp word) *sandbox {
	w := &sandbox{
		tree: tree, log: &lang.Log{}, given: options.Inputs.Lookup(tree), madeUp: madeUp,
		outputs: map[unreadOutput]*cell{},
	}
	w.in = lang.New(tree, lang.Options{
		Inputs: w, Watcher: w, Log: w.log, Shape: options.Shape, Unread: w.unread, Accepts: options.Accepts,
	})
	for w.mentions(w.madeUp) {
		w.madeUp = w.madeUp.next()
	}
	w.workspace = w.newCell(&input{kind: workspaceInput}, lang.Constraint{Type: cty.String}, cty.DynamicVal)
	if name := options.Inputs.Workspace; name != "" {
		c := w.workspace
		c.current = c.intern(name, func() *choice { return constant(cty.StringVal(name), lang.Text{S: name}) })
		c.choices = []*choice{c.current}
	}
	return w
}

// Workspace implements lang.Inputs.
func (w *sandbox) Workspace(*lang.Interpreter) lang.Value { return w.read(w.workspace) }

// Variable implements lang.Inputs.
func (w *sandbox) Variable(_ *lang.Interpreter, name string, declaration *config.Block) lang.Value {
	return w.read(w.variable(name, declaration).cell)
}

func (w *sandbox) variable(name string, declaration *config.Block) *input {
	return memo.Get(&w.variables, name, func() *input { return w.newVariable(name, declaration) })
}

func (w *sandbox) newVariable(name string, declaration *config.Block) *input {
	made := &input{name: name, sensitive: lang.IsSensitive(declaration)}
	ty := w.in.ConstraintOf(declaration)
	nullable := lang.IsNullable(declaration)

	fallback := cty.DynamicVal
	if written := declaration.Attribute("default"); written != nil {
		fallback = asType(w.tree.Files().Constant(written.Expr), ty)
	}
	given := fallback
	set, isGiven := w.given(name)
	asksForDefault := isGiven && set.IsNull() && !nullable
	if isGiven && !asksForDefault {
		// tflint does not tell a default from a value that was set, so one that equals the default counts as that.
		if given = asType(set, ty); !given.RawEquals(fallback) {
			made.outside = given
		}
	}

	c := w.newCell(made, ty, given)
	c.nullable = nullable
	// A default that is blank, or made of many values, is only there to be replaced.
	if isSet(made.outside) && fallback.IsWhollyKnown() {
		option := c.whole(fallback)
		by := byNothing
		if _, compound := option.size(); !compound && !option.isBlank() {
			by = byDefault
		}
		c.offer(option, by)
	}
	// On a switch, which has its two values already, nullable = true only spells out the language's default.
	if declaration.Attribute("nullable").Is("true") && ty.Type != cty.Bool {
		c.offer(c.null(), byDefault)
	}
	return made
}

// outsideValues returns the values that variables have been given from outside the source. It has those that no site
// has read too, so that what a message may show does not depend on the order of the search.
func (w *sandbox) outsideValues() []cty.Value {
	if w.outside == nil {
		w.outside = []cty.Value{}
		for _, name := range slices.Sorted(maps.Keys(w.tree.Root.Variables)) {
			if given := w.variable(name, w.tree.Root.Variables[name]).outside; isSet(given) {
				w.outside = append(w.outside, given)
			}
		}
	}
	return w.outside
}

// awaitsInputs reports whether some of the values that were read are defaults that may never be used. The root module
// then has been given no value at all, and either has a required variable, or leaves its providers to a caller and the
// default is blank.
func (w *sandbox) awaitsInputs(reads []*choice) bool {
	defaults := lists.Filter(reads, (*choice).isDefault)
	if len(defaults) == 0 || len(w.outsideValues()) > 0 {
		return false
	}
	required := false
	for _, declaration := range w.tree.Root.Variables {
		required = required || declaration.Attribute("default") == nil
	}
	isBlankForCaller := slices.ContainsFunc(defaults, (*choice).isBlank) && w.leavesProviders()
	return required || isBlankForCaller
}

func (w *sandbox) leavesProviders() bool {
	return w.tree.Root.IsReusable() && slices.ContainsFunc(w.tree.Resources(), (*config.Resource).LacksProvider)
}

// asType gives a value the type of its variable. It is unknown if it cannot have that.
func asType(v cty.Value, ty lang.Constraint) cty.Value {
	v, _ = v.UnmarkDeep()
	if !v.IsKnown() || anyScalar(v, cty.Number, config.IsAstronomical) {
		return cty.DynamicVal
	}
	converted, err := convert.Convert(ty.Complete(v), ty.Type)
	if err != nil {
		return cty.DynamicVal
	}
	return converted
}

// unread returns the value of an output of a module that was not read, or nil to leave it unknown.
func (w *sandbox) unread(call *config.Call, name string) lang.Value {
	if w.outputs == nil || call.Repetition() != nil {
		return nil
	}
	return w.read(memo.Get(&w.outputs, unreadOutput{call, name}, func() *cell {
		output := &input{kind: outputInput, name: call.Address() + "." + name, call: call}
		return w.newCell(output, anyType, cty.DynamicVal)
	}))
}

// read returns the value that a cell has now, and notes in the log that the result rests on that.
func (w *sandbox) read(c *cell) lang.Value {
	if w.filled != nil && !c.changed() && c.filling() != nil {
		c.current = c.filling()
		w.filled[c] = true
	}
	w.log.Add(&c.current.read)
	if c.fromOutside() {
		w.in.NoteSecret()
	}
	return w.in.Force(c.current.value)
}

// readsIn returns the choices that a stretch of the log rests on.
func readsIn(log []*lang.Note) []*choice {
	var reads []*choice
	for _, note := range log {
		if note.Kind == lang.Read {
			reads = append(reads, choiceOf(note))
		}
	}
	return reads
}

// choiceOf returns the choice that a note is about, or nil.
func choiceOf(note *lang.Note) *choice {
	option, _ := note.Of.(*choice)
	return option
}

func inputsOf(reads []*choice) []*input {
	var inputs []*input
	for _, read := range reads {
		inputs = lists.AppendNew(inputs, read.cell.input)
	}
	return inputs
}

// readsInput reports whether a stretch of the log rests on something that whoever runs the plan decides.
func readsInput(log []*lang.Note) bool {
	return anyRead(log, func(read *choice) bool { return read.cell.input.kind != outputInput })
}

// waitsForInput reports whether a stretch of the log read such an input while it had no value.
func waitsForInput(log []*lang.Note) bool {
	return anyRead(log, func(read *choice) bool { return read.open && read.cell.input.kind != outputInput })
}

// anyRead reports whether a stretch of the log rests on a choice that passes a test.
func anyRead(log []*lang.Note, test func(*choice) bool) bool {
	return slices.ContainsFunc(log, func(n *lang.Note) bool { return n.Kind == lang.Read && test(choiceOf(n)) })
}

func isSet(v cty.Value) bool { return v.Type() != cty.NilType }
