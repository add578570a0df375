// Package cli answers what the binary does when a person, rather than tflint, runs it.
package cli

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/jessevdk/go-flags"

	"tflint-ruleset-lifecycle/internal/cli/report"
	"tflint-ruleset-lifecycle/project"
)

// The exit statuses are tflint's.
const (
	exitClean    = 0
	exitError    = 1
	exitFindings = 2
)

type commandLine struct {
	Version bool `short:"v" long:"version" description:"Print the version"`

	Install  installCommand  `command:"install" description:"Put this plugin where tflint will find it"`
	Check    checkCommand    `command:"check" description:"Lint modules, and every local module that calls them" long-description:"Run the rules on the modules that the paths belong to and on every local module that calls those, and judge what has changed since the base. Exit status: 0 clean, 1 error, 2 findings."`
	Forecast forecastCommand `command:"forecast" description:"Say what an apply of the change would create, update, replace and delete"`
	Explain  explainCommand  `command:"explain" description:"Print the way out of an error, or a rule's page"`
	Graph    graphCommand    `command:"graph" description:"Draw who holds what across modules"`
}

// command is a subcommand with its options parsed. An error is printed, and ends the program with exitError.
type command interface {
	run(stdout, stderr io.Writer) (status int, err error)
}

// Run carries out a command line and returns the exit status.
func Run(args []string, stdout, stderr io.Writer) int {
	status, err := dispatch(args, stdout, stderr)
	if err != nil {
		printLines(stderr, project.Binary+": "+err.Error())
		return exitError
	}
	return status
}

func dispatch(args []string, stdout, stderr io.Writer) (int, error) {
	var line commandLine
	parser := flags.NewParser(&line, flags.HelpFlag|flags.PassDoubleDash)
	parser.Name = project.Binary
	parser.LongDescription = "A tflint plugin that finds Terraform code that wedges an apply or a destroy."
	parser.SubcommandsOptional = true
	commands := map[string]command{"install": &line.Install, "check": &line.Check,
		"forecast": &line.Forecast, "explain": &line.Explain, "graph": &line.Graph}

	extra, err := parser.ParseArgs(protectPaths(args))
	switch {
	case flags.WroteHelp(err):
		fmt.Fprint(stdout, err)
		return exitClean, nil
	case err != nil:
		return exitError, fmt.Errorf("%w; %s", err, seeHelp)
	case len(extra) > 0:
		return exitError, fmt.Errorf("unexpected argument %q; %s", extra[0], seeHelp)
	case line.Version:
		fmt.Fprintln(stdout, project.Binary, project.Version)
		return exitClean, nil
	case parser.Active == nil:
		parser.WriteHelp(stderr)
		return exitError, nil
	}
	return commands[parser.Active.Name].run(stdout, stderr)
}

const seeHelp = "see --help for the commands and their options"

// protectPaths keeps a file whose name starts with a dash from being read as an option. pre-commit appends file names
// straight after the user's own options, where a hook has no way to put a "--".
func protectPaths(args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		if strings.HasPrefix(arg, "-") && arg != "--" {
			if _, err := os.Lstat(arg); err == nil {
				args[i] = "./" + arg
			}
		}
	}
	return args
}

// printLines writes notes, in which nothing can act on a terminal.
func printLines(to io.Writer, lines ...string) {
	for _, line := range lines {
		fmt.Fprintln(to, report.Printable(line))
	}
}
