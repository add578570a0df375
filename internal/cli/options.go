package cli

import (
	"errors"
)

// moduleOptions say how to read and judge a module. Those that tflint has too keep its names and meanings.
type moduleOptions struct {
	Config         string   `short:"c" long:"config" value-name:"FILE" env:"TFLINT_CONFIG_FILE" unquote:"false" description:"The settings to use (default: the nearest .tflint.hcl)"`
	Base           revision `long:"base" value-name:"REV" unquote:"false" description:"The git revision that is applied, auto or none (default: auto)"`
	Only           []string `long:"only" value-name:"RULE" description:"Run only this rule; may be repeated"`
	EnableRules    []string `long:"enable-rule" value-name:"RULE" description:"Switch a rule on; may be repeated"`
	DisableRules   []string `long:"disable-rule" value-name:"RULE" description:"Switch a rule off; may be repeated"`
	VarFiles       []string `long:"var-file" value-name:"FILE" unquote:"false" description:"Inputs for every module; may be repeated"`
	CallModuleType string   `long:"call-module-type" choice:"local" choice:"all" choice:"none" description:"Which called modules to read (default: all that are installed or fetched)"`
	Fetch          bool     `long:"fetch" description:"Download remote modules, in the base's versions too, with tofu or terraform"`
}

// runOptions also say which modules to judge.
type runOptions struct {
	moduleOptions
	Exclude []string `long:"exclude" value-name:"GLOB" unquote:"false" description:"Leave out the files and folders that match; may be repeated"`

	Args struct {
		Paths []string `positional-arg-name:"PATH" description:"Files or folders (default: the current folder and all below it)"`
	} `positional-args:"yes"`
}

// paths are those that were given, or else the current folder.
func (o runOptions) paths() []string {
	if len(o.Args.Paths) == 0 {
		return []string{"."}
	}
	return o.Args.Paths
}

// revision is empty only when the flag is not given.
type revision string

// UnmarshalFlag refuses an empty name, so that an unset variable in a script does not pass for the default.
func (r *revision) UnmarshalFlag(name string) error {
	if *r = revision(name); name == "" {
		return errors.New("the name is empty. Give a git revision, auto or none")
	}
	return nil
}
