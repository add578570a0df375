package terragrunt

import (
	"cmp"
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/lang"
	"tflint-ruleset-lifecycle/internal/lists"
)

// function is the lang.Dialect of a file. A function that neither it nor Terraform has, such as get_env() or run_cmd(),
// is unknown.
func (s *scope) function(name string) lang.Function {
	switch name {
	case "find_in_parent_folders":
		return s.findInParentFolders
	case "read_terragrunt_config":
		return s.readConfig
	case "read_tfvars_file":
		return s.readTfvars
	case "sops_decrypt_file":
		return s.decrypt
	case "file":
		return s.readFile
	case "fileexists":
		return func(args []lang.Value) lang.Value { return lang.Bool(s.exists(s.name(s.dir, text(args)))) }
	case "mark_as_read":
		return func(args []lang.Value) lang.Value { return lang.Text{S: text(args)} }
	case "abspath":
		return func(args []lang.Value) lang.Value { return s.absolute(s.name(s.dir, text(args))) }
	}
	if commands, isList := commandLists[name]; isList {
		list := cty.ListVal(lists.Map(strings.Fields(commands), cty.StringVal))
		return func([]lang.Value) lang.Value { return fromCty(list) }
	}
	return s.pathFunction(name)
}

// pathFunction returns a function that names a folder, either absolutely or from another folder.
func (s *scope) pathFunction(name string) lang.Function {
	type folder func(args []lang.Value) (string, bool)
	own := func([]lang.Value) (string, bool) { return filepath.Dir(s.file), true }
	original := func([]lang.Value) (string, bool) { return filepath.Dir(s.unit), true }
	route, found := map[string]struct{ from, to folder }{
		"get_terragrunt_dir":          {to: own},
		"get_original_terragrunt_dir": {to: original},
		"get_parent_terragrunt_dir":   {to: s.includedDir},
		"get_repo_root":               {to: s.repoRoot},
		"path_relative_to_include":    {s.includedDir, own},
		"path_relative_from_include":  {own, s.includedDir},
		"get_path_from_repo_root":     {s.repoRoot, own},
		"get_path_to_repo_root":       {own, s.repoRoot},
	}[name]
	if !found {
		return nil
	}
	return func(args []lang.Value) lang.Value {
		to, known := route.to(args)
		if !known {
			return lang.Anything
		}
		if route.from == nil {
			return s.absolute(to)
		}
		from, known := route.from(args)
		if !known {
			return lang.Anything
		}
		return lang.Text{S: filepath.ToSlash(config.Relative(s.files.Absolute(from), s.files.Absolute(to)))}
	}
}

// includedDir returns the folder of the one included file, or of the one that the argument names. With no include, it
// is the file's own.
func (s *scope) includedDir(args []lang.Value) (string, bool) {
	if len(s.includes) == 0 {
		return filepath.Dir(s.file), true
	}
	at := 0
	if len(s.includes) > 1 {
		at = slices.IndexFunc(s.includes, func(i include) bool { return i.label == text(args) })
	}
	if at < 0 || s.includes[at].file == "" {
		return "", false
	}
	return filepath.Dir(s.includes[at].file), true
}

func (s *scope) repoRoot([]lang.Value) (string, bool) {
	for dir := range s.upwards(filepath.Dir(s.file)) {
		if _, err := s.files.Stat(filepath.Join(dir, ".git")); err == nil {
			return dir, true
		}
	}
	return "", false
}

// upwards yields a folder and each one above it.
func (r *reader) upwards(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && r.files.Locate(dir) != "." {
			dir = r.name(dir, "..")
		}
	}
}

func (s *scope) absolute(name string) lang.Value {
	return lang.Text{S: filepath.ToSlash(s.files.Absolute(name))}
}

// text returns the first argument, or "".
func text(args []lang.Value) string {
	if len(args) == 0 {
		return ""
	}
	first, _ := lang.TextOf(args[0])
	return first
}

// path returns the name of the file that the first argument of one of Terragrunt's own functions leads to.
func (s *scope) path(args []lang.Value) string { return s.name(filepath.Dir(s.file), text(args)) }

// fallback returns the second argument, which stands in for a file that is not there.
func fallback(args []lang.Value) lang.Value {
	if len(args) < 2 {
		return lang.Failure{}
	}
	return args[1]
}

func (s *scope) findInParentFolders(args []lang.Value) lang.Value {
	for dir := range s.upwards(s.name(filepath.Dir(s.file), "..")) {
		if name := s.name(dir, cmp.Or(text(args), unitFile)); s.exists(name) {
			return s.absolute(name)
		}
	}
	return fallback(args)
}

func (s *scope) readConfig(args []lang.Value) lang.Value {
	name := s.path(args)
	if info, err := s.files.Stat(s.saved(name)); err == nil && info.IsDir() {
		name = filepath.Join(name, unitFile)
	}
	if !s.exists(name) {
		return fallback(args)
	}
	if _, seen := s.configs[name]; !seen {
		// This is what a cycle finds, and what a broken file leaves.
		s.configs[name] = lang.Anything
		if read, err := s.evaluate(name); err == nil {
			s.configs[name] = read.value()
		}
	}
	return s.configs[name]
}

func (s *scope) readTfvars(args []lang.Value) lang.Value {
	name := s.saved(s.path(args))
	if values, err := s.files.ReadValues(name); s.mayUse(name, true) && err == nil {
		if encoded, err := stdlib.JSONEncode(cty.ObjectVal(values)); err == nil {
			return fromCty(encoded)
		}
	}
	return lang.Anything
}

// readFile gives no error for a file that is missing: it may be a secret that is there when Terragrunt runs, and then
// try() would not take its fallback.
func (s *scope) readFile(args []lang.Value) lang.Value {
	name := s.saved(s.name(s.dir, text(args)))
	content, err := s.files.ReadFile(name)
	isText := err == nil && len(content) <= lang.MaxText && utf8.Valid(content)
	if s.mayUse(name, !config.IsModuleFile(name)) && isText {
		return lang.Text{S: string(content)}
	}
	return lang.Anything
}
