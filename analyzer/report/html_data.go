package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
)

// What the script of a page reads.
type (
	htmlData struct {
		Rules    []htmlRule    `json:"rules"`
		Findings []htmlFinding `json:"findings"`
		Files    []htmlFile    `json:"files"`
		Context  int           `json:"context"`
	}
	htmlRule struct {
		ID      string `json:"id"`
		Summary string `json:"summary"`
		Help    string `json:"help"`
	}
	htmlFinding struct {
		Fragment  string     `json:"fragment"`
		Rule      string     `json:"rule"`
		Level     Level      `json:"level"`
		Function  string     `json:"function"`
		IsKnown   bool       `json:"known,omitempty"`
		Steps     []htmlStep `json:"steps"` // the last is the fault
		Hierarchy *Hierarchy `json:"hierarchy,omitempty"`
	}
	htmlStep struct {
		File    int    `json:"file"` // an index of htmlData.Files
		Line    int    `json:"line"`
		Col     int    `json:"column,omitempty"`
		Token   int    `json:"token"` // the index in its line of the token at that column, or -1
		Message string `json:"message"`
	}
	htmlFile struct {
		Name  string          `json:"name"`
		Lines map[int][]token `json:"lines"` // by number
	}
)

func (r *Report) htmlData() htmlData {
	paths := make([][]Step, len(r.Findings))
	var places []Location
	for i, f := range r.Findings {
		paths[i] = append(slices.Clip(f.Path), Step{f.Location, f.Message})
		for _, step := range paths[i] {
			places = append(places, step.Location)
		}
	}
	q := quoteSources(places)
	data := htmlData{Rules: []htmlRule{}, Findings: []htmlFinding{}, Files: q.files, Context: contextLines}
	for _, rule := range r.Rules {
		data.Rules = append(data.Rules, htmlRule(rule))
	}
	taken := fragments{}
	for i, f := range r.Findings {
		shown := htmlFinding{
			Fragment: taken.next(f), Rule: f.Rule, Level: f.Level, Function: Printable(f.Function), IsKnown: f.IsKnown, Hierarchy: printableHierarchy(f.Hierarchy),
		}
		for _, step := range paths[i] {
			at := step.Location
			shown.Steps = append(shown.Steps, htmlStep{q.fileIndex[at.File], at.Line, at.Col, q.tokenAt(at), Printable(step.Message)})
		}
		data.Findings = append(data.Findings, shown)
	}
	return data
}

// fragments counts the findings that have asked for each name.
type fragments map[string]int

// next names a finding by what it is and not by its rank, so that a link still works in a later report.
func (taken fragments) next(f Finding) string {
	sum := sha256.Sum256([]byte(cmp.Or(f.Fingerprint, f.Rule+" "+f.Location.String())))
	name := fmt.Sprintf("%x", sum[:6])
	if taken[name]++; taken[name] > 1 {
		return fmt.Sprintf("%s-%d", name, taken[name])
	}
	return name
}

func printableHierarchy(h *Hierarchy) *Hierarchy {
	if h == nil {
		return nil
	}
	shown := *h
	shown.Reason, shown.Types, shown.Methods = Printable(h.Reason), slices.Clone(h.Types), slices.Clone(h.Methods)
	for i, t := range h.Types {
		shown.Types[i].Name = Printable(t.Name)
	}
	for i, m := range h.Methods {
		shown.Methods[i].Name = Printable(m.Name)
	}
	return &shown
}
