package indexes

import (
	"context"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tflint-ruleset-lifecycle/tools/prove/engine"
	"tflint-ruleset-lifecycle/tools/prove/source"
)

// outcome is what the engine made of one input.
type outcome struct {
	// rejected is true when a validation block refused the input.
	rejected bool
	// failures holds the lines on which an expression failed.
	failures map[source.Place]bool
	// strays are errors of any other kind.
	strays []engine.Diagnostic
}

// failureSummaries are the errors that the generator means to provoke. Any other is a fault in the generator.
var failureSummaries = []string{
	"Invalid index", "Missing map element", "Unsupported attribute", "Attempt to get attribute from null value",
	"Error in function call", "Invalid function argument", "Not enough function arguments", "Duplicate object key",
	"Invalid template interpolation value", "Null condition", "Condition is null", "Iteration over null value",
	"Operation failed", "Null value as key", "Missing resource instance key",
	// OpenTofu says this of resource.name.key in a precondition, and of any other reference beside it.
	"Unknown variable",
}

func (o *outcome) add(d engine.Diagnostic) {
	switch {
	case slices.Contains(failureSummaries, d.Summary):
		if o.failures == nil {
			o.failures = map[source.Place]bool{}
		}
		o.failures[d.Place] = true
	case d.Summary == "Invalid value for variable":
		o.rejected = true
	case strings.HasSuffix(d.Summary, "precondition failed"):
		// The precondition did its work as a guard.
	default:
		o.strays = append(o.strays, d)
	}
}

// agrees ignores the failures under a rejected input, which depend on how far the engine got before it stopped.
func (o *outcome) agrees(other *outcome) bool {
	return o.rejected == other.rejected && (o.rejected || maps.Equal(o.failures, other.failures))
}

// planner runs an engine on one case, in folders of its own under scratch.
type planner struct {
	engine  engine.Engine
	cache   Cache
	scratch string
	modules source.Files
}

func (p planner) prepare(ctx context.Context, files source.Files) (string, error) {
	dir, err := os.MkdirTemp(p.scratch, "plan")
	if err != nil {
		return "", err
	}
	if err := files.Write(dir); err != nil {
		return "", err
	}
	return dir, p.engine.Load(ctx, dir)
}

func (p planner) plan(ctx context.Context, files source.Files, workspace string) ([]engine.Diagnostic, error) {
	return p.cache.remember("plan in "+workspace, files, func() ([]engine.Diagnostic, error) {
		dir, err := p.prepare(ctx, files)
		if err != nil {
			return nil, err
		}
		return p.engine.With("TF_WORKSPACE="+workspace).Plan(ctx, dir, "-lock=false", "-refresh=false")
	})
}

// invalid is true when the case fails in a workspace before any variable is read.
func (p planner) invalid(ctx context.Context, workspace string) (bool, error) {
	diagnostics, err := p.cache.remember("validate in "+workspace, p.modules, func() ([]engine.Diagnostic, error) {
		dir, err := p.prepare(ctx, p.modules)
		if err != nil {
			return nil, err
		}
		return p.engine.With("TF_WORKSPACE="+workspace).Validate(ctx, dir)
	})
	return len(diagnostics) > 0, err
}

// confirm plans the case as a root module, with the input in its tfvars file, and compares that with the batch.
func (p planner) confirm(ctx context.Context, in input, results outcomes) error {
	files := maps.Clone(p.modules)
	files["terraform.tfvars"] = in.values.tfvars()
	diagnostics, err := p.plan(ctx, files, in.workspace)
	result := &outcome{}
	for _, d := range diagnostics {
		result.add(d)
	}
	if err == nil && !result.agrees(results[in.String()]) {
		return fmt.Errorf("%s gives %+v alone, but %+v in a batch", in, result, results[in.String()])
	}
	return err
}

// outcomes holds the outcome of each input by its String.
type outcomes map[string]*outcome

// together plans many inputs for about the price of a few, with one plan for each workspace. It adds those that
// are not yet among the results.
func (p planner) together(ctx context.Context, inputs []input, results outcomes) error {
	batches := map[string][]input{}
	for _, in := range inputs {
		if results[in.String()] == nil {
			results[in.String()] = &outcome{}
			batches[in.workspace] = append(batches[in.workspace], in)
		}
	}
	for workspace, batch := range batches {
		diagnostics, err := p.plan(ctx, p.batchFiles(batch), workspace)
		if err != nil {
			return err
		}
		for _, d := range diagnostics {
			match := batchFile.FindStringSubmatch(d.Place.File)
			if match == nil {
				return fmt.Errorf("an error belongs to no input: %s", d)
			}
			n, err := strconv.Atoi(match[1])
			if err != nil {
				return err
			}
			d.Place.File = match[2]
			results[batch[n].String()].add(d)
		}
	}
	return nil
}

// batchFile matches input7.tf, which calls the copy for that input, and the files in input7/, which are the copy.
var batchFile = regexp.MustCompile(`^input(\d+)(?:\.tf|/(.*))$`)

// batchFiles calls a copy of the case for each input. Separate calls are separate parts of the engine's graph, so
// an error in one stops nothing in another, and separate folders say which input an error belongs to.
func (p planner) batchFiles(batch []input) source.Files {
	files := source.Files{}
	for n, in := range batch {
		name := fmt.Sprintf("input%d", n)
		for file, text := range p.modules {
			files[name+"/"+file] = text
		}
		// Values arrive through a variable. Constants would be checked by the validation that precedes the plan,
		// and one rejected there would stop them all.
		var caller source.Module
		caller.Body.Add("variable", name)
		call := caller.Body.Add("module", name).Set("source", strconv.Quote("./"+name))
		for _, variable := range slices.Sorted(maps.Keys(in.values)) {
			call.Set(variable, fmt.Sprintf("var.%s.%s", name, variable))
		}
		files[name+".tf"] = caller.Files()["main.tf"]
		files["terraform.tfvars"] += fmt.Sprintf("%s = {\n%s}\n", name, in.values.tfvars())
	}
	return files
}
