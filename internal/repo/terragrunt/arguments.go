package terragrunt

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"tflint-ruleset-lifecycle/internal/config"
)

// extra is what one extra_arguments block passes to plan and apply.
type extra struct {
	label    string
	varFiles []varFile
	// overrides is set when it also passes values in a way that cannot be followed.
	overrides bool
}

// varFile is a tfvars file, as it is written.
type varFile struct {
	path     string
	optional bool
}

// mergeExtras puts each block in the place of the one below that has its label, or else last.
func mergeExtras(below, above []extra) []extra {
	merged := slices.Clone(below)
	for _, block := range above {
		if at := slices.IndexFunc(merged, func(other extra) bool { return other.label == block.label }); at >= 0 {
			merged[at] = block
		} else {
			merged = append(merged, block)
		}
	}
	return merged
}

func (s *scope) extra(block *hclsyntax.Block) extra {
	passed := extra{label: strings.Join(block.Labels, "")}
	commands, surely := texts(s.argument(block.Body, "commands"))
	if isSet := block.Body.Attributes["commands"] != nil; isSet && surely && !hasAny(commands, "plan", "apply") {
		return passed
	}
	arguments, known := texts(s.argument(block.Body, "arguments"))
	for i, argument := range arguments {
		switch flag, file, joined := strings.Cut(strings.TrimLeft(argument, "-"), "="); {
		case flag == "var-file" && joined:
			passed.varFiles = append(passed.varFiles, varFile{path: file})
		case flag == "var-file" && i+1 < len(arguments):
			passed.varFiles = append(passed.varFiles, varFile{path: arguments[i+1]})
		case flag == "var", strings.HasPrefix(flag, "var "), strings.HasPrefix(flag, "var-file"):
			known = false
		}
	}
	passed.overrides = !known || setsVariables(s.argument(block.Body, "env_vars"))
	for _, name := range []string{"required_var_files", "optional_var_files"} {
		files, known := texts(s.argument(block.Body, name))
		passed.overrides = passed.overrides || !known
		for _, file := range files {
			passed.varFiles = append(passed.varFiles, varFile{file, name == "optional_var_files"})
		}
	}
	if !surely && len(passed.varFiles) > 0 {
		return extra{label: passed.label, overrides: true}
	}
	return passed
}

func hasAny(list []string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(list, word) })
}

// commandLists has the results of the functions that list the engines' commands.
var commandLists = map[string]string{
	"get_terraform_commands_that_need_vars":        "apply console destroy import plan push refresh",
	"get_terraform_commands_that_need_input":       "apply import init plan refresh",
	"get_terraform_commands_that_need_locking":     "apply destroy import plan refresh taint untaint",
	"get_terraform_commands_that_need_parallelism": "apply plan destroy",
}

// setsVariables reports whether the engines may take values from a table of environment variables, which may be null.
func setsVariables(environment cty.Value) bool {
	if !isTable(environment) {
		return !environment.IsNull()
	}
	for name := range environment.AsValueMap() {
		if strings.HasPrefix(name, "TF_VAR_") || strings.HasPrefix(name, "TF_CLI_ARGS") {
			return true
		}
	}
	return false
}

// texts returns a list of strings, which may be null, and whether all of it is known.
func texts(list cty.Value) ([]string, bool) {
	if !isSequence(list) {
		return nil, list.IsNull()
	}
	var all []string
	for _, element := range list.AsValueSlice() {
		text, known := config.TextOf(element)
		if !known {
			return nil, false
		}
		all = append(all, text)
	}
	return all, true
}
