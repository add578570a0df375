// Package links answers what a change to one root module does to the others of its repository.
//
// A link runs from a root that publishes something to one that reads it:
//
//	output "arn" {                           resource "aws_lb_listener" "https" {
//	  value = aws_acm_certificate.site.arn     certificate_arn = data.terraform_remote_state.tls.outputs.arn
//	}                                        }
//
// Roots are applied separately, so no flag orders the two, and neither one's plan shows the other. Every question here
// is answered in three steps:
//
//  1. Work out what is at stake. If that is nothing, as for most changes, no other root is looked at.
//  2. Ask the Repository for the roots with a block that may read it, judging by that block's text alone.
//  3. Evaluate each of those with the published values filled in (reader.go). The interpreter then carries them through
//     locals, loops, modules and fallbacks, so no part of this package follows a reference.
//
// An ambiguous link is no link: a read that some other root fits as well is left unknown.
package links

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lists"
	"tflint-ruleset-lifecycle/internal/memo"
	"tflint-ruleset-lifecycle/internal/model"
)

// Revision is one side of a change.
type Revision int

// Base is the revision that is taken to be applied.
const (
	Base Revision = iota
	Now
)

// Repository finds root modules. It returns the same *Root for the same environment and revision each time.
type Repository interface {
	// With returns the roots that have, or call a module that has, a block that a search wants.
	With(Revision, config.Search) []*Root
	// In returns the environments of the module in a folder.
	In(revision Revision, dir string) []*Root
	// Dependents returns the Terragrunt units with a dependency on the one in a file.
	Dependents(revision Revision, unit string) []*Root
	// Changed returns the roots, as they are now, that read a file which differs from the base.
	Changed() []*Root
	// Earlier returns a present root as the base has it. It is nil for one that is new, and known is false if the base
	// cannot tell.
	Earlier(*Root) (root *Root, known bool)
}

// Root is a root module in one environment, and so one state.
type Root struct {
	Tree    *config.Tree
	Inputs  config.Inputs
	Catalog *catalog.Catalog
	// Environment is "" for the plain one.
	Environment string
	// Unit is nil unless Terragrunt applies it.
	Unit *Unit

	// These are made when they are first needed.
	model   *model.Model
	view    *model.View
	written []state
	ofType  map[string][]*object
	library func() bool
	// inWorkspace has the same root in each workspace that it has been tried in.
	inWorkspace map[string]*Root
}

// Unit is what Terragrunt adds to a root.
type Unit struct {
	File string
	// Backend returns the type of its remote_state, or "", and the settings of that.
	Backend func() (string, cty.Value)
	// DependsOn reports whether it reads the outputs of the unit in a file.
	DependsOn func(dependency string) bool
	// Given returns its inputs once the unit in a file has some outputs, and whether working them out fails.
	Given func(dependency string, outputs cty.Value) (inputs config.Inputs, fails bool)
}

// Name returns the folder in which a user applies the root.
func (r *Root) Name() string { return filepath.ToSlash(filepath.Clean(r.dir())) }

func (r *Root) dir() string {
	if r.Unit != nil {
		return filepath.Dir(r.Unit.File)
	}
	return r.Tree.Dir
}

// Model returns the root's own, which no rule shares.
func (r *Root) Model() *model.Model {
	if r.model == nil {
		r.model = model.New(r.Tree, r.Catalog, r.Inputs)
	}
	return r.model
}

func (r *Root) asGiven() *model.View {
	if r.view == nil {
		r.view = r.Model().AsGiven()
	}
	return r.view
}

// with returns the same root with other inputs.
func (r *Root) with(inputs config.Inputs) *Root {
	return &Root{Tree: r.Tree, Inputs: inputs, Catalog: r.Catalog, Environment: r.Environment, Unit: r.Unit}
}

// alongside returns the root in the workspace of another, unless it has one of its own or does not care.
func (r *Root) alongside(other *Root) *Root {
	workspace := other.Inputs.Workspace
	if workspace == "" || r.Inputs.Workspace != "" {
		return r
	}
	return memo.Get(&r.inWorkspace, workspace, func() *Root {
		inputs := r.Inputs
		inputs.Workspace = workspace
		return r.with(inputs)
	})
}

// stage returns what roots have in common when they are applied to one environment: "prod" for env/prod.tfvars,
// prod/terraform.tfvars and the workspace prod. It is "" for a plain environment and for a unit.
func (r *Root) stage() string {
	if r.Unit != nil {
		return ""
	}
	return stageOf(r.Environment)
}

func stageOf(name string) string {
	words := strings.FieldsFunc(filepath.ToSlash(name), func(c rune) bool { return strings.ContainsRune("/ .", c) })
	for _, word := range slices.Backward(words) {
		for _, filler := range fillers {
			word = strings.TrimPrefix(word, filler+"-")
			word = strings.TrimSuffix(word, "-"+filler)
		}
		if !slices.Contains(fillers, word) {
			return word
		}
	}
	return ""
}

// fillers are the words in the name of a file that say what kind it is, and not which environment it is for.
var fillers = []string{
	"tfvars", "json", "auto", "terraform", "variables", "vars", "backend", "tfbackend", "hcl", "conf", "config",
}

// inOneStage is false for two roots whose environments are named differently.
func inOneStage(a, b *Root) bool { return a.stage() == "" || b.stage() == "" || a.stage() == b.stage() }

// competes reports whether a reader may mean another root as well as this one, when both fit what it asks for. Of the
// environments of one module, it means the one that is named like its own. The plain one stands for any workspace.
func (r *Root) competes(other, reader *Root) bool {
	if r.Name() != other.Name() {
		return true
	}
	isOneEnvironment := r.Environment == "" || other.Environment == "" || r.stage() == other.stage()
	return !isOneEnvironment && r.stage() != reader.stage()
}

// Links is one root among the others of its repository. It is not safe for concurrent use.
type Links struct {
	repository Repository
	// own has the root in each revision. That of the base is nil when there is no change to judge.
	own [2]*Root
	// outputs keeps those of each revision, without marks.
	outputs map[Revision]cty.Value
}

// New returns the links of a root. The base may be nil.
func New(repository Repository, base, now *Root) *Links {
	return &Links{repository: repository, own: [2]*Root{Base: base, Now: now}}
}

// others drops the root's own environments from a list, and puts the rest in its workspace.
func (l *Links) others(roots []*Root) []*Root {
	var others []*Root
	for _, root := range roots {
		isOwn := root.Name() == l.own[Now].Name() || l.own[Base] != nil && root.Name() == l.own[Base].Name()
		if !isOwn {
			others = append(others, root.alongside(l.own[Now]))
		}
	}
	return lists.Distinct(others)
}

// Kind is the way in which one root reads from another.
type Kind string

// The kinds, in the words of a message.
const (
	RemoteState Kind = "remote state"
	Dependency  Kind = "dependency"
	Parameter   Kind = "parameter"
	Lookup      Kind = "lookup"
)

// Link is another root's read of this one.
type Link struct {
	Reader *Root
	Kind   Kind
	// Data is the data source that reads, or nil for a dependency.
	Data *config.Resource
	// Doubtful is set when this root is the only one that fits, though the source does not show all that decides.
	Doubtful bool
}

func (l Link) link() Link { return l }

// Of returns the link of each of some answers.
func Of[T interface{ link() Link }](answers []T) []Link { return lists.Map(answers, T.link) }
