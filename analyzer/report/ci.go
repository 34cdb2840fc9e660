package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

func writeJSON(w io.Writer, v any) error {
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	return out.Encode(v)
}

// WriteJSON writes all of a report as one object.
func (r *Report) WriteJSON(w io.Writer) error {
	whole := *r
	whole.Findings, whole.Inventory = append([]Finding{}, r.Findings...), Inventory{}
	for i, f := range whole.Findings {
		whole.Findings[i].Path, whole.Findings[i].Anatomy = append([]Step{}, f.Path...), Anatomy{}
	}
	return writeJSON(w, struct {
		Version  int `json:"version"`
		Errors   int `json:"errors"`
		Warnings int `json:"warnings"`
		Report
	}{1, r.Count(Error), r.Count(Warning), whole})
}

// The escapes of GitHub's workflow commands.
var (
	gitHubData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	gitHubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// WriteGitHub writes the new findings as annotations of a GitHub workflow, and then the summary.
func (r *Report) WriteGitHub(w io.Writer) error {
	var t textWriter
	for _, f := range r.Findings {
		if f.IsKnown {
			continue
		}
		text, column := Printable(f.Message), ""
		for i, step := range f.Path {
			text += fmt.Sprintf("\n%d. %s", i+1, Printable(step.Location.String()+": "+step.Message))
		}
		if f.Location.Col > 0 {
			column = fmt.Sprintf(",col=%d", f.Location.Col)
		}
		t.printf("::%s file=%s,line=%d%s,title=%s::%s\n", f.Level, Printable(gitHubProperty.Replace(f.Location.File)), max(f.Location.Line, 1), column, f.Rule, gitHubData.Replace(text))
	}
	// The runner also obeys an older form of command, anywhere in a line.
	for _, line := range append([]string{r.summary()}, r.caveats()...) {
		t.printf("pegaa: %s\n", strings.ReplaceAll(Printable(line), "##[", "# #["))
	}
	return t.flush(w)
}

type gitLabIssue struct {
	Description string `json:"description"`
	Check       string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

// WriteGitLab writes a Code Quality report. It has the known findings too, since GitLab compares
// it with that of the target branch.
func (r *Report) WriteGitLab(w io.Writer) error {
	issues := []gitLabIssue{}
	for _, f := range r.Findings {
		issue := gitLabIssue{Description: f.Message, Check: f.Rule, Fingerprint: f.Fingerprint, Severity: map[Level]string{Error: "critical", Warning: "minor"}[f.Level]}
		issue.Location.Path, issue.Location.Lines.Begin = f.Location.File, max(f.Location.Line, 1)
		issues = append(issues, issue)
	}
	return writeJSON(w, issues)
}
