// Package lang answers what an expression comes to while much is unknown. It is the only place that knows what HCL
// and Terraform's functions mean.
//
// hcl's own evaluator is not enough. It makes nothing but "unknown" of
//
//	var.tls ? aws_acm_certificate.site.arn : null
//
// where a rule needs to know that this may be that certificate. So here an [Unknown] says what it refers to: a choice,
// by var.tls, between that attribute and null. [Interpreter.Origins] reads that back, and a [Comparison] holds two
// values against each other.
//
// The elements of a collection are computed only when they are read: see [Thunk]. The root module's variables come
// from an [Inputs]. Whoever changes them between questions leaves a [Note] in the [Log] at each read, and only what
// read a changed one is computed again.
package lang

import (
	"cmp"
	"fmt"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
)

// The limits of evaluation. What passes one is unknown, so it is never reported.
const (
	// maxElements bounds a collection, and the instances of one block.
	maxElements = 100_000
	// MaxText bounds a string, and a file that the configuration reads, in bytes.
	MaxText = 4 << 20
	// MaxDepth bounds a chain of values that each need the next.
	MaxDepth = 25_000
	// maxQuestionSteps bounds one question, such as what one argument of one instance holds.
	maxQuestionSteps = 2_000_000
	// maxSteps bounds all the questions of one analysis.
	maxSteps = 6_000_000
)

// Limit says which limit was passed, in words that follow "it needs".
type Limit string

var (
	limitElements = Limit(fmt.Sprintf("a collection of more than %d elements", maxElements))
	limitDepth    = Limit(fmt.Sprintf("a chain of more than %d values", MaxDepth))
	limitSteps    = Limit(fmt.Sprintf("more than %d steps for one block, or %d for all", maxQuestionSteps, maxSteps))
)

// LimitText is passed by a string, or by a file that is read.
var LimitText = Limit(fmt.Sprintf("more than %d bytes of text", MaxText))

const limitPattern Limit = "a regular expression that could take too long on its text"

// Options are what an Interpreter is made with. Only Inputs is needed.
type Options struct {
	Inputs Inputs
	// Shape returns the schema of a resource or a data source, or nil.
	Shape func(*config.Resource) *catalog.Shape
	// Log is where to note what results rest on, for a caller that changes the inputs between questions.
	Log *Log
	// Watcher is told how values are used.
	Watcher Watcher
	// Unread may supply a value for an output of a module that was not read. It returns nil to leave that unknown.
	Unread func(call *config.Call, output string) Value
	// Attribute may do the same for an attribute of a resource or a data source.
	Attribute func(instance *Instance, name string) Value
	// Trace keeps apart the instances of a module call that are given the same arguments, and has each reference
	// remember the module boundaries that it crosses. Addresses and routes need it.
	Trace bool
	// Leaves puts a note in the log for each known scalar and each file that a result is made from.
	Leaves bool
	// Planning makes try() and can() unknown as soon as anything in their argument is, as it is in a plan.
	Planning bool
	// Accepts says which of the admitted engines accept a call that older ones refuse. Without it, none does.
	Accepts func(*Relaxation) Acceptance

	// static leaves resources and module calls unknown.
	static bool
}

// Interpreter evaluates one configuration. It is not safe for concurrent use.
type Interpreter struct {
	budget

	tree    *config.Tree
	log     *Log
	options Options
	watch   Watcher
	root    *ModuleInstance
	secret  *Note

	// Each of these does one job, and keeps what is costly to work out for it.
	walker    walker
	functions functions
	converter converter
	unifier   unifier
	expander  expander

	// cuts has the kept values that passed a limit.
	cuts map[*Thunk]Limit
	// doubts counts operations that could yet fail on an unknown value, which try() must not take for successes.
	doubts int
}

// New returns an Interpreter. Call Begin before each question.
func New(tree *config.Tree, options Options) *Interpreter {
	in := &Interpreter{
		tree: tree, options: options, watch: options.Watcher, log: cmp.Or(options.Log, &Log{}),
		root:   newModuleInstance(tree.Root, nil),
		secret: &Note{Kind: Secret},
		cuts:   map[*Thunk]Limit{},
	}
	in.walker = walker{in, map[hclsyntax.Expression]Value{}}
	in.functions = functions{Interpreter: in, files: map[string]*file{}, called: map[plainCall]Value{}}
	in.converter = converter{Interpreter: in, converted: map[*config.Block]conversion{}}
	in.unifier = unifier{in}
	in.expander = expander{Interpreter: in, modules: map[*config.Module][]*ModuleInstance{}}
	if in.watch == nil {
		in.watch = unwatched{}
	}
	return in
}

// Tree returns the configuration.
func (in *Interpreter) Tree() *config.Tree { return in.tree }

// Root returns the root module's one instance.
func (in *Interpreter) Root() *ModuleInstance { return in.root }

// Begin starts a question, with an empty log and an allowance of steps. Steps, unlike seconds, make results repeat.
func (in *Interpreter) Begin(allowance int) {
	in.log.Truncate(0)
	in.passed = ""
	in.expander.instances = 0
	in.deadline = in.steps + allowance
}

// BeginQuestion is Begin with the usual allowance.
func (in *Interpreter) BeginQuestion() { in.Begin(min(maxQuestionSteps, maxSteps-in.steps)) }

// LimitPassed returns a limit that has been passed since BeginQuestion, or "".
func (in *Interpreter) LimitPassed() Limit {
	if in.passed == "" && in.Spent() {
		return limitSteps
	}
	return in.passed
}
