package report

import "slices"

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
		ID       string       `json:"id"` // see findingIDs
		Rule     string       `json:"rule"`
		Level    Level        `json:"level"`
		Function string       `json:"function"`
		IsKnown  bool         `json:"known,omitempty"`
		Steps    []htmlStep   `json:"steps"` // the last is the fault
		Picture  *htmlPicture `json:"picture,omitempty"`
	}
	htmlPicture struct {
		Hierarchy
		Titles []string `json:"titles"` // the whole names of its types
	}
	htmlStep struct {
		File    int    `json:"file"` // an index of htmlData.Files
		Line    int    `json:"line"`
		Col     int    `json:"column,omitempty"`
		Token   int    `json:"token"` // the index in its line of the token at that column, or -1
		Message string `json:"message"`
	}
	htmlFile struct {
		Name     string          `json:"name"`
		Lines    map[int][]token `json:"lines"`            // by number
		IsEdited bool            `json:"edited,omitempty"` // its lines may not be those that the steps mean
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
	for _, name := range r.Edited {
		if i, isQuoted := q.fileIndex[name]; isQuoted {
			q.files[i].IsEdited = true
		}
	}
	ids := findingIDs(r.Findings, q)
	for i, f := range r.Findings {
		shown := htmlFinding{
			ID: ids[i], Rule: f.Rule, Level: f.Level, Function: Printable(f.Function), IsKnown: f.IsKnown, Picture: pictureOf(f.Hierarchy),
		}
		for _, step := range paths[i] {
			at := step.Location
			shown.Steps = append(shown.Steps, htmlStep{q.fileIndex[at.File], at.Line, at.Col, q.tokenAt(at), Printable(step.Message)})
		}
		data.Findings = append(data.Findings, shown)
	}
	return data
}

// maxLabelRunes is about how long a name in a picture may be.
const maxLabelRunes = 40

func pictureOf(h *Hierarchy) *htmlPicture {
	if h == nil {
		return nil
	}
	whole := h.renamed(Printable)
	whole.Reason = Printable(h.Reason)
	picture := &htmlPicture{Hierarchy: whole.Abridged(maxLabelRunes)}
	for _, t := range whole.Types {
		picture.Titles = append(picture.Titles, t.Name)
	}
	return picture
}
