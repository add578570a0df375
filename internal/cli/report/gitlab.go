package report

import (
	"encoding/json"
	"fmt"
)

// codeQualityIssue is an entry of https://docs.gitlab.com/ci/testing/code_quality/#code-quality-report-format.
type codeQualityIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	// Fingerprint must differ between entries, since GitLab shows equal ones as one.
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

// writeGitLab writes a Code Quality report.
func (r Report) writeGitLab(to Output) error {
	issues := []codeQualityIssue{}
	given := fingerprints{}
	for _, f := range r.entries() {
		issue := codeQualityIssue{
			Description: f.Message,
			CheckName:   f.Rule.Name,
			Severity:    spellings[f.Rule.Severity].gitLab,
		}
		issue.Location.Path = to.fromTop(f.Range.Filename)
		// What concerns a whole file or folder has no line, and GitLab requires one.
		issue.Location.Lines.Begin = max(f.Range.Start.Line, 1)
		identity, isFault := f.identity(to)
		if !isFault {
			identity = fmt.Sprintf("%q", []string{f.Rule.Name, issue.Location.Path, f.Message})
		}
		issue.Fingerprint = given.next(identity)
		issues = append(issues, issue)
	}
	return json.NewEncoder(to.Stdout).Encode(issues)
}
