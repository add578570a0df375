package settings

import (
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/catalog"
)

// Preset is a set of rules. The empty one is Recommended, except that disabled_by_default overrides it.
type Preset string

// The presets.
const (
	Recommended Preset = "recommended"
	All         Preset = "all"
)

// Options is what the plugin block says.
type Options struct {
	Preset Preset
	// Catalog has the facts about providers, with the user's own.
	Catalog *catalog.Catalog
	// Declared has what the user has stated of each of those.
	Declared map[Declaration]cty.Value
	// Base is the revision to compare with, or "".
	Base string
	// Environments has the tfvars files of each, named from the module. The paths of environment_files are
	// under the name {environment}.
	Environments map[string][]string
}

// Declaration names what an option, such as store, says of one type.
type Declaration struct{ Option, Type string }

// ReadOptions takes the arguments of the plugin block. A mistake in them is an hcl.Diagnostics.
func ReadOptions(arguments hcl.Attributes) (Options, error) {
	read := Options{Catalog: catalog.New(), Declared: map[Declaration]cty.Value{}}
	declarations := hcl.Attributes{}
	var diags hcl.Diagnostics
	kinds := catalog.Options()
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		switch argument := arguments[name]; {
		case name == "preset":
			diags = append(diags, gohcl.DecodeExpression(argument.Expr, nil, &read.Preset)...)
			if read.Preset != Recommended && read.Preset != All {
				diags = append(diags, catalog.Mistake(argument.Expr.Range(), "Unknown preset",
					"There is no preset %q. The presets are %q and %q.", read.Preset, Recommended, All))
			}
		case name == "base":
			diags = append(diags, gohcl.DecodeExpression(argument.Expr, nil, &read.Base)...)
			if read.Base == "" {
				diags = append(diags, catalog.Mistake(argument.Expr.Range(), "Empty base",
					`Give a git revision, "auto" or "none".`))
			}
		case name == "environments":
			diags = append(diags, gohcl.DecodeExpression(argument.Expr, nil, &read.Environments)...)
		case name == "environment_files":
			// It is read below, once there is a map of environments.
		case slices.Contains(kinds, name):
			declarations[name] = argument
		default:
			diags = append(diags, catalog.Mistake(argument.NameRange, "Unknown option",
				"The lifecycle plugin has no option %q. Its options are preset, base, environments, "+
					"environment_files, %s.", name, strings.Join(kinds, ", ")))
		}
	}
	if argument := arguments["environment_files"]; argument != nil {
		diags = append(diags, read.addEnvironmentFiles(argument.Expr)...)
	}
	if diags = append(diags, read.Catalog.Declare(declarations)...); diags.HasErrors() {
		return read, diags
	}
	for option, argument := range declarations {
		// Declare has found it to be a table of constants.
		byType, _ := argument.Expr.Value(nil)
		for typ, facts := range byType.AsValueMap() {
			read.Declared[Declaration{option, typ}] = facts
		}
	}
	return read, nil
}

var placeholder = regexp.MustCompile(`\{[^/]*?\}`)

func (o *Options) addEnvironmentFiles(expr hcl.Expression) hcl.Diagnostics {
	const environment, module = "{environment}", "{module}"
	var paths []string
	if diags := gohcl.DecodeExpression(expr, nil, &paths); diags.HasErrors() || len(paths) == 0 {
		return diags
	}
	used := placeholder.FindAllString(strings.Join(paths, "/"), -1)
	for _, name := range used {
		if name != environment && name != module {
			return hcl.Diagnostics{catalog.Mistake(expr.Range(), "Unknown placeholder",
				"environment_files has no placeholder %s. It has %s and %s.", name, environment, module)}
		}
	}
	if !slices.Contains(used, environment) {
		return hcl.Diagnostics{catalog.Mistake(expr.Range(), "No environment",
			"No path of environment_files has %s. Put it where the paths have an environment's name.", environment)}
	}
	if o.Environments == nil {
		o.Environments = map[string][]string{}
	}
	o.Environments[environment] = paths
	return nil
}

// ReadSwitch returns the value of a rule's option, given a way to decode its block. Any other option there is an error.
// A rule without an option has "".
func ReadSwitch(option string, decode func(into any) error) (bool, error) {
	// tflint's SDK decodes a rule block only into a struct, whose tags name the options.
	var fields []reflect.StructField
	valid := "enabled"
	if option != "" {
		tag := reflect.StructTag(fmt.Sprintf(`hclext:"%[1]s,optional" hcl:"%[1]s,optional"`, option))
		fields = append(fields, reflect.StructField{Name: "On", Type: reflect.TypeFor[bool](), Tag: tag})
		valid += ", " + option
	}
	block := reflect.New(reflect.StructOf(fields))
	if err := decode(block.Interface()); err != nil {
		return false, fmt.Errorf("%w The valid options are: %s", err, valid)
	}
	return option != "" && block.Elem().Field(0).Bool(), nil
}
