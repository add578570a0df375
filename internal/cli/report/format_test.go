package report

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hashicorp/hcl/v2"

	"tflint-ruleset-lifecycle/internal/config"
	"tflint-ruleset-lifecycle/internal/findings"
)

func onSecondLine(file, message string) findings.Finding {
	at := hcl.Range{Filename: file, Start: hcl.Pos{Line: 2, Column: 1}, End: hcl.Pos{Line: 2, Column: 4}}
	return findings.Finding{Rule: "r", Message: message, At: at, Text: at, Source: []byte("one\r\ntwo\r\nthree\r\n"), Fix: []findings.Edit{{}}}
}

func TestFindingInFull(t *testing.T) {
	fixable, fixed := NewFinding(onSecondLine("main.tf", "Wrong, and so on."), "", false), NewFinding(onSecondLine("main.tf", "Wrong."), "", true)
	fixed.Rule = Rule{Name: "r", Severity: Severity(findings.Error), Link: "https://example.com/r.md"}
	const place = "\n\n  on main.tf line 2:\n   2: two\n\n"
	const explain = "Explain: tflint-ruleset-lifecycle explain r\n\n"
	for want, got := range map[string]string{
		"Notice: [Fixable] Wrong, and so on. (r)" + place + explain:  Output{}.inFull(fixable),
		"Notice: [Fixable] Wrong,\nand so on. (r)" + place + explain: Output{Width: 25}.inFull(fixable),

		"\x1b[31mError\x1b[0m: \x1b[1m[Fixed] Wrong.\x1b[0m (r)" + place + "Reference: https://example.com/r.md\n\n": Output{Color: true}.inFull(fixed),
	} {
		if got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func written(t *testing.T, r Report, format Format) string {
	t.Helper()
	var out strings.Builder
	if err := r.Write(format, Output{Stdout: &out, Stderr: &out}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// Readers of these formats fail on a null where they expect a list.
func TestNothingFoundIsStillADocument(t *testing.T) {
	for format, want := range map[Format]string{
		"json":       `{"issues":[],"errors":[],"base":null,"unjudged":[]}`,
		"sarif":      `"results": []`,
		"gitlab":     "[]",
		"checkstyle": "<checkstyle></checkstyle>",
		"junit":      `tests="0"`,
	} {
		if got := written(t, Report{}, format); !strings.Contains(got, want) {
			t.Errorf("%s: got %s", format, got)
		}
	}
}

func TestUsersTextStartsNoLine(t *testing.T) {
	const name = "::stop::a\n::stop::b\r::stop::\x1b[2J.tf"
	r := Report{Findings: []Finding{NewFinding(onSecondLine(name, "In "+name), "", false)}}
	r.Fail(name, errors.New(name))
	for format := range writers {
		for line := range strings.FieldsFuncSeq(written(t, r, format), func(char rune) bool { return char == '\n' || char == '\r' }) {
			if strings.HasPrefix(strings.TrimSpace(line), "::stop") {
				t.Errorf("%s: %q", format, line)
			}
		}
	}
}

func TestGitHubAnnotations(t *testing.T) {
	r := Report{Findings: []Finding{NewFinding(onSecondLine("a,b:c\x1b.tf", "100%\nwrong\a"), "", false)}}
	r.Fail("dir", errors.New("no"))
	const want = "::error file=dir,title=application_error::Failed to check dir: no\n" +
		"::notice file=a%2Cb%3Ac\\x1b.tf,line=2,endLine=2,col=1,endColumn=4,title=r::100%25%0Awrong\\a\n"
	if got := written(t, r, "github"); got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestGitHubKeepsTheChangeAndNamesTheRest(t *testing.T) {
	var r Report
	for name := range strings.SplitSeq("abcdefghijk", "") {
		f := onSecondLine(name+".tf", "Wrong.")
		f.Severity = findings.Error
		if name == "k" {
			f.Standing = findings.Change
		}
		r.Findings = append(r.Findings, NewFinding(f, "", false))
	}
	lines := strings.Split(written(t, r, "github"), "\n")
	if !strings.HasSuffix(lines[0], "only in the log:%0AError at j.tf:2 (r)") || !strings.Contains(lines[1], "file=k.tf") {
		t.Errorf("got %q", lines)
	}
	r.Findings = r.Findings[:maxAnnotations]
	if got := written(t, r, "github"); strings.Contains(got, "::notice") {
		t.Errorf("nothing is dropped, but got %s", got)
	}
}

func TestSARIFAsCodeScanningReadsIt(t *testing.T) {
	// The two graphemes in the quotes are seven bytes, three code points and four UTF-16 units.
	const text = "\uFEFFa = [\"😀e\u0301\", b]\r\n"
	start := strings.Index(text, "b")
	at := hcl.Range{Filename: "main.tf", Start: hcl.Pos{Line: 1, Column: 12, Byte: start}, End: hcl.Pos{Line: 1, Column: 13, Byte: start + 1}}
	other := at
	other.Filename = "../other.tf"
	r := Report{Findings: []Finding{NewFinding(findings.Finding{
		Rule: "r", Message: `a["[x](1)"]`, At: at, Text: at, Source: []byte(text), Fault: findings.Fault{Kind: "k", Dir: "."},
		Related: []findings.Related{{At: other, Role: "the holder"}},
	}, "A rule.", false)}}
	r.Fail(".", errors.New("no"))
	var out strings.Builder
	files := config.Files{FS: fstest.MapFS{"top/other.tf": {Data: []byte(text)}}, Here: "top/live"}
	if err := r.Write("sarif", Output{Stdout: &out, Files: files, Top: ".."}); err != nil {
		t.Fatal(err)
	}
	got := strings.Join(strings.Fields(out.String()), " ")
	for _, want := range []string{
		`"columnKind": "utf16CodeUnits"`,
		`"uri": "live/main.tf" }, "region": { "startLine": 1, "startColumn": 14, "endLine": 1, "endColumn": 15`,
		`"uri": "other.tf" }, "region": { "startLine": 1, "startColumn": 14,`,
		`[x\\]\\(1)\"]\nSee: [the holder](1).`,
		`"primaryLocationLineHash": "`,
		`"problem.severity": "recommendation"`,
		`"markdown": "A rule. For the cure, run`,
		`"id": "application_error", "shortDescription": { "text": "A module`,
	} {
		if !strings.Contains(got, want) {
			t.Errorf("want %s in %s", want, got)
		}
	}
}

func TestCodeQualityAsGitLabReadsIt(t *testing.T) {
	issuesAt := func(line int) (issues []codeQualityIssue) {
		f := onSecondLine("main.tf", "Wrong.")
		f.Severity = findings.Warning
		f.Fault = findings.Fault{Kind: "k", Dir: "."}
		f.At.Start.Line = line
		r := Report{Findings: []Finding{NewFinding(f, "", false), NewFinding(f, "", false)}}
		r.Fail("../other", errors.New("no"))
		var out strings.Builder
		files := config.Files{FS: fstest.MapFS{}, Here: "top/live"}
		if err := r.Write("gitlab", Output{Stdout: &out, Files: files, Top: ".."}); err != nil {
			t.Fatal(err)
		}
		for _, want := range []string{
			`[{"description":"Wrong.","check_name":"r","fingerprint":"`,
			`"severity":"minor","location":{"path":"live/main.tf","lines":{"begin":`,
			`"severity":"critical","location":{"path":"other","lines":{"begin":1}}}]`,
		} {
			if !strings.Contains(out.String(), want) {
				t.Errorf("want %s in %s", want, &out)
			}
		}
		if err := json.Unmarshal([]byte(out.String()), &issues); err != nil {
			t.Fatal(err)
		}
		return issues
	}
	before, moved := issuesAt(2), issuesAt(9)
	distinct := map[string]bool{}
	for at, issue := range moved {
		distinct[issue.Fingerprint] = true
		if issue.Fingerprint != before[at].Fingerprint {
			t.Errorf("the fingerprint of %v depends on its line", issue)
		}
	}
	if len(distinct) != 3 || moved[0].Location.Lines.Begin != 9 {
		t.Errorf("want three fingerprints, and the first entry on line 9, got %v", moved)
	}
}
