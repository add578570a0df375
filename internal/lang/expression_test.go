package lang

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"tflint-ruleset-lifecycle/internal/config"
)

// tableDir is the module that the table's expressions are evaluated in. The table explains its own format.
const (
	tableDir  = "testdata/expressions"
	tableFile = tableDir + "/table.txt"
	// mustFail is no JSON, so no value can be taken for it.
	mustFail = "fails"
)

type row struct {
	line         int
	source, want string
	mayBeUnknown bool
	// engine is the only one that has the function, or "".
	engine string
}

var rowSyntax = regexp.MustCompile(`^(?:(terraform|tofu): )?(.*\S) +(->|~>) +(.+)$`)

func readTable(t *testing.T) []row {
	t.Helper()
	text, err := os.ReadFile(tableFile)
	if err != nil {
		t.Fatal(err)
	}
	var rows []row
	for at, line := range strings.Split(string(text), "\n") {
		switch parts := rowSyntax.FindStringSubmatch(strings.TrimSpace(line)); {
		case strings.TrimSpace(line) == "" || strings.HasPrefix(line, "#"):
		case parts == nil:
			t.Fatalf("%s:%d: no arrow", tableFile, at+1)
		default:
			rows = append(rows, row{
				line: at + 1, engine: parts[1], source: parts[2], want: parts[4], mayBeUnknown: parts[3] == "~>",
			})
		}
	}
	return rows
}

func tableInterpreter(t *testing.T) *Interpreter {
	t.Helper()
	tree, err := config.Load(config.Source{Files: config.Files{FS: os.DirFS(".")}, Dir: tableDir})
	if err != nil {
		t.Fatal(err)
	}
	return New(tree, Options{Inputs: AsGiven(tree, config.Inputs{})})
}

const ampleSteps = 2_000_000

// wholly returns the value of an expression in the root module, if all of it is known.
func (in *Interpreter) wholly(expr hclsyntax.Expression) (cty.Value, bool) {
	in.Begin(ampleSteps)
	result, problem := in.ToCty(in.Eval(expr, in.Root().Top))
	return result, problem == nil
}

func parseExpression(t *testing.T, source string) hclsyntax.Expression {
	t.Helper()
	expr, diags := hclsyntax.ParseExpression([]byte(source), source, hcl.InitialPos)
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	return expr
}

// caught turns an expression into one that always gives a string: its value as JSON, or mustFail.
func caught(source string) string { return `try(jsonencode(` + source + `), "` + mustFail + `")` }

func TestExpressions(t *testing.T) {
	in := tableInterpreter(t)
	for _, r := range readTable(t) {
		expect := func(way string, got cty.Value, known bool) {
			if !known && !r.mayBeUnknown {
				t.Errorf("%s:%d: %s is unknown %s, want %s", tableFile, r.line, r.source, way, r.want)
			} else if known && got.AsString() != r.want {
				t.Errorf("%s:%d: %s is %s %s, want %s", tableFile, r.line, r.source, got.AsString(), way, r.want)
			}
		}
		got, known := in.wholly(parseExpression(t, caught(r.source)))
		expect("inside try", got, known)

		// Outside try, elements are computed on demand, so the failure of one that nothing reads goes unseen.
		if r.want != mustFail {
			if got, known = in.wholly(parseExpression(t, r.source)); known {
				got, _ = stdlib.JSONEncode(got)
			}
			expect("outside try", got, known)
		}
	}
}

func TestEveryFunctionHasRows(t *testing.T) {
	succeeds, fails := map[string]bool{}, map[string]bool{}
	for _, r := range readTable(t) {
		if call, ok := parseExpression(t, r.source).(*hclsyntax.FunctionCallExpr); ok {
			succeeds[call.Name] = succeeds[call.Name] || r.want != mustFail
			fails[call.Name] = fails[call.Name] || r.want == mustFail
		}
	}
	names := slices.Concat(slices.Collect(maps.Keys(builtins)), slices.Collect(maps.Keys(library)))
	names = append(names, "try", "can", "convert")
	for _, name := range slices.Sorted(slices.Values(names)) {
		if hclsyntax.ValidIdentifier(name) && (!succeeds[name] || !fails[name]) {
			t.Errorf("%s needs a row in which %s() succeeds, and one in which it fails", tableFile, name)
		}
	}
}

// TestExpressionsAgainstEngine holds the table, and so the interpreter, to what each engine on PATH says.
func TestExpressionsAgainstEngine(t *testing.T) {
	rows := readTable(t)
	// The table was checked on these. Terraform 1.11, which evaluates both sides of && and ||, does not agree with it.
	for name, oldest := range map[string]string{"tofu": "1.11", "terraform": "1.15"} {
		t.Run(name, func(t *testing.T) {
			engine, err := exec.LookPath(name)
			if err != nil {
				t.Skipf("no %s on PATH", name)
			}
			if found := engineVersion(t, engine); found.LessThan(version.Must(version.NewVersion(oldest))) {
				t.Skipf("the table is for %s %s and later, not %s", name, oldest, found)
			}
			rows := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.engine != "" && r.engine != name })
			for at, got := range askConsole(t, engine, rows) {
				if r := rows[at]; got != r.want {
					t.Errorf("%s:%d: %s is %s, but the table has %s", tableFile, r.line, r.source, got, r.want)
				}
			}
		})
	}
}

func engineVersion(t *testing.T, engine string) *version.Version {
	t.Helper()
	command := exec.CommandContext(t.Context(), engine, "version")
	command.Env = append(os.Environ(), "CHECKPOINT_DISABLE=1")
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	found, err := version.NewVersion(regexp.MustCompile(`\d+\.\d+\.\d+`).FindString(string(output)))
	if err != nil {
		t.Fatalf("%s printed no version: %s", engine, output)
	}
	return found
}

// askConsole evaluates all the rows as one expression, since terraform console prints only its last result.
func askConsole(t *testing.T, engine string, rows []row) []string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(tableDir)); err != nil {
		t.Fatal(err)
	}
	// The rows go in a file because the console limits the length of a line.
	var all strings.Builder
	for _, r := range rows {
		// One sensitive row would hide them all, and some engines reject nonsensitive() on any other.
		all.WriteString("nonsensitive(sensitive(" + caught(r.source) + ")),\n")
	}
	if err := os.WriteFile(filepath.Join(dir, "rows.tf"), []byte("locals {\nrows = [\n"+all.String()+"]\n}\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	var stderr strings.Builder
	console := exec.CommandContext(t.Context(), engine, "console", "-no-color")
	console.Dir, console.Stderr = dir, &stderr
	console.Env = []string{"HOME=" + dir, "USERPROFILE=" + dir, "CHECKPOINT_DISABLE=1"}
	console.Stdin = strings.NewReader("base64encode(jsonencode(local.rows))\n")
	out, err := console.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	var results []string
	encoded, err := base64.StdEncoding.DecodeString(strings.Trim(string(out), "\"\r\n"))
	if err != nil || json.Unmarshal(encoded, &results) != nil || len(results) != len(rows) {
		t.Fatalf("the console did not answer with %d results:\n%s\n%s", len(rows), out, &stderr)
	}
	return results
}
