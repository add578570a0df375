package rules

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/json"

	"tflint-ruleset-lifecycle/internal/catalog"
	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
	"tflint-ruleset-lifecycle/internal/fixture"
	"tflint-ruleset-lifecycle/internal/model"
	"tflint-ruleset-lifecycle/project"
)

// files holds the text of a configuration by slash-separated path.
type files map[string]string

func (f files) names() []string { return slices.Sorted(maps.Keys(f)) }

func (f files) textAt(at hcl.Range) string {
	return f[filepath.ToSlash(at.Filename)][at.Start.Byte:at.End.Byte]
}

// write puts the files in a new temporary folder and returns it.
func (f files) write(tb testing.TB) string {
	tb.Helper()
	dir := tb.TempDir()
	fixture.WriteFiles(tb, dir, f)
	return dir
}

func parse(name, text string) (*hcl.File, hcl.Diagnostics) {
	if strings.HasSuffix(name, ".json") {
		return json.Parse([]byte(text), name)
	}
	return hclsyntax.ParseConfig([]byte(text), name, hcl.InitialPos)
}

// parsed is a config.Loaded that, like tflint, has its files in memory. Only their names are read from dir.
type parsed struct {
	dir   string
	files map[string]*hcl.File
}

func (f files) parsedIn(dir string) (parsed, error) {
	source := parsed{dir, map[string]*hcl.File{}}
	for name, text := range f {
		if strings.HasSuffix(strings.TrimSuffix(name, ".json"), ".tf") {
			file, diags := parse(filepath.FromSlash(name), text)
			if diags.HasErrors() {
				return source, diags
			}
			source.files[filepath.FromSlash(name)] = file
		}
	}
	return source, nil
}

func (f files) source(tb testing.TB) parsed {
	tb.Helper()
	source, err := f.parsedIn(f.write(tb))
	if err != nil {
		tb.Fatal(err)
	}
	return source
}

func (p parsed) Root() (map[string]*hcl.File, error) {
	root := maps.Clone(p.files)
	maps.DeleteFunc(root, func(name string, _ *hcl.File) bool { return filepath.Dir(name) != "." })
	return root, nil
}

func (p parsed) File(name string) (*hcl.File, error) {
	if p.files[name] == nil {
		return nil, fs.ErrNotExist
	}
	return p.files[name], nil
}

// edit is a findings.Edit that is short to write.
type edit struct {
	at   hcl.Range
	text string
}

// reported is a finding and the rule that it comes from.
type reported struct {
	rule     string
	severity findings.Severity
	at       hcl.Range
	message  string
	fix      []edit
}

func (r reported) verdict() string { return r.rule + " " + r.severity.String() }

func (r reported) String() string { return fmt.Sprintf("%s: %s: %s", r.at, r.verdict(), r.message) }

// lint runs every rule under the preset "all". Unlike the plugin, it lets a panic through.
func lint(tb testing.TB, source parsed) []reported {
	tb.Helper()
	tree, err := config.Load(config.Source{Files: config.Files{FS: os.DirFS(source.dir)}, Loaded: source})
	if err != nil {
		tb.Fatal(err)
	}
	shared := Examine(model.New(tree, catalog.New(), config.Inputs{}), nil, false)
	var all []findings.Finding
	for _, r := range All {
		all = append(all, r.Check(shared, Question{All: true, Position: tree.Position})...)
	}
	var merged []reported
	for _, f := range findings.Merge(all) {
		r := reported{rule: strings.TrimPrefix(f.Rule, project.Name+"_"), severity: f.Severity, at: f.At, message: f.Message}
		for _, change := range f.Fix {
			r.fix = append(r.fix, edit{change.At, change.Text})
		}
		merged = append(merged, r)
	}
	return merged
}

// samples returns the examples, and the fixtures that are not changes. Between them they draw every standing finding.
func samples(tb testing.TB) map[string]files {
	tb.Helper()
	all := map[string]files{"examples": fixture.ReadFiles(tb, "../examples")}
	for name, c := range fixture.All(tb, "testdata") {
		if !isChange(name) {
			all[name] = c.Sources
		}
	}
	return all
}

func isChange(name string) bool {
	return strings.HasPrefix(name, "change/") || strings.HasPrefix(name, "loss/")
}

// applied returns a text with edits made in it. They must not overlap.
func applied(text string, edits []edit) string {
	for _, change := range slices.SortedStableFunc(slices.Values(edits), func(a, b edit) int { return b.at.Start.Byte - a.at.Start.Byte }) {
		text = text[:change.at.Start.Byte] + change.text + text[change.at.End.Byte:]
	}
	return text
}

// numbered joins n copies of a text, in which @ stands for the number of the copy, and @+ for the next.
func numbered(n int, text string) string {
	var all strings.Builder
	for at := range n {
		all.WriteString(strings.NewReplacer("@+", fmt.Sprint(at+1), "@", fmt.Sprint(at)).Replace(text))
	}
	return all.String()
}
