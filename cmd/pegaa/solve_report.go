package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/solver"
	"github.com/pegaa/pegaa/solver/graphfile"
)

// A solveReport writes the outcome of a solveJob.
type solveReport struct {
	solveJob
	file     *graphfile.File
	result   *solver.Result
	lhs, rhs solver.Vertex
}

// solveSummary has the keys of lotus-cfl-subcubic-aa, in its order.
type solveSummary struct {
	Algorithm              string       `json:"algorithm"`
	Nodes                  int          `json:"nodes"`
	AssignmentEdges        int          `json:"assignment_edges"`
	DereferenceEdges       int          `json:"dereference_edges"`
	Components             int          `json:"connected_components"`
	LargestComponent       int          `json:"largest_component"`
	MemoryAliases          int64        `json:"memory_aliases"`
	ValueAliases           *int64       `json:"value_aliases"`
	ValueAliasesComputed   bool         `json:"value_aliases_computed"`
	FastSets               bool         `json:"fast_sets"`
	ComponentDecomposition bool         `json:"component_decomposition"`
	ProcessedItems         int64        `json:"processed_items"`
	PeakWorklist           int64        `json:"peak_worklist"`
	DifferenceWords        int64        `json:"difference_words"`
	CandidateChecks        int64        `json:"candidate_checks"`
	Relation               string       `json:"relation"`
	Query                  *solveAnswer `json:"query,omitempty"`
}

type solveAnswer struct {
	LHS   string `json:"lhs"`
	RHS   string `json:"rhs"`
	Alias bool   `json:"alias"`
}

func (r *solveReport) summary() (s solveSummary, err error) {
	stats := r.result.Stats()
	s = solveSummary{
		Algorithm:              r.solving.Engine.String(),
		Nodes:                  stats.Vertices,
		AssignmentEdges:        stats.Assignments,
		DereferenceEdges:       stats.Dereferences,
		Components:             stats.Components,
		LargestComponent:       stats.LargestComponent,
		ValueAliasesComputed:   !r.solving.MemoryOnly,
		FastSets:               !r.solving.NoFastSets,
		ComponentDecomposition: !r.solving.NoComponents,
		ProcessedItems:         stats.ProcessedItems,
		PeakWorklist:           stats.PeakWorklist,
		DifferenceWords:        stats.DifferenceWords,
		CandidateChecks:        stats.CandidateChecks,
		Relation:               r.relation.String(),
	}
	if r.solving.Engine == solver.Subcubic {
		s.Algorithm = "subcubic-aa" // as Lotus calls it
	}
	s.MemoryAliases, err = r.result.Count(solver.Memory)
	if err == nil && s.ValueAliasesComputed {
		s.ValueAliases = new(int64)
		*s.ValueAliases, err = r.result.Count(solver.Value)
	}
	if err == nil && r.query != "" {
		s.Query = &solveAnswer{LHS: r.file.Name(r.lhs), RHS: r.file.Name(r.rhs)}
		s.Query.Alias, err = r.result.Alias(r.relation, r.lhs, r.rhs)
	}
	return s, err
}

func (r *solveReport) write(ctx context.Context, stdout io.Writer) error {
	summary, err := r.summary()
	if err != nil {
		return err
	}
	out, format := bufio.NewWriterSize(stdout, 1<<16), r.writePlain
	if r.asJSON {
		format = r.writeJSON
	}
	if err := format(ctx, out, summary); err != nil {
		return err
	}
	return out.Flush()
}

func (r *solveReport) writePlain(ctx context.Context, out io.Writer, s solveSummary) error {
	values, fastSets, alias := "not-computed", "off", "no"
	if s.ValueAliases != nil {
		values = strconv.FormatInt(*s.ValueAliases, 10)
	}
	if s.FastSets {
		fastSets = "on"
	}
	text := fmt.Appendf(nil, "nodes=%d assignment_edges=%d dereference_edges=%d components=%d largest_component=%d "+
		"memory_aliases=%d value_aliases=%s fast_sets=%s processed_items=%d difference_words=%d candidate_checks=%d\n",
		s.Nodes, s.AssignmentEdges, s.DereferenceEdges, s.Components, s.LargestComponent,
		s.MemoryAliases, values, fastSets, s.ProcessedItems, s.DifferenceWords, s.CandidateChecks)
	if q := s.Query; q != nil {
		if q.Alias {
			alias = "yes"
		}
		text = fmt.Appendf(text, "relation=%s alias=%s lhs=%s rhs=%s\n", s.Relation, alias, plainVertexName(q.LHS), plainVertexName(q.RHS))
	}
	if _, err := out.Write(text); err != nil || !r.printAliases {
		return err
	}
	letter := strings.ToUpper(s.Relation[:1])
	return r.writePairs(ctx, out, pairSyntax{open: letter + "\t", between: "\t", close: "\n", spell: plainVertexName})
}

// plainVertexName quotes a name that would break a line or steer a terminal.
func plainVertexName(name string) string {
	if report.Printable(name) != name {
		return strconv.Quote(name)
	}
	return name
}

func (r *solveReport) writeJSON(ctx context.Context, out io.Writer, s solveSummary) error {
	text := solveJSON(s)
	if r.printAliases {
		if _, err := io.WriteString(out, strings.TrimSuffix(text, "}")+`,"aliases":[`); err != nil {
			return err
		}
		syntax := pairSyntax{open: "[", between: ",", close: "]", separator: ",", spell: solveJSON[string]}
		if err := r.writePairs(ctx, out, syntax); err != nil {
			return err
		}
		text = "]}"
	}
	_, err := io.WriteString(out, text+"\n")
	return err
}

// solveJSON encodes v and leaves & as it is, since half of all names have one.
func solveJSON[T string | solveSummary](v T) string {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(v) // these types always encode
	return strings.TrimSuffix(text.String(), "\n")
}

// A pairSyntax says how to write a list of pairs of names.
type pairSyntax struct {
	open, between, close, separator string
	spell                           func(name string) string
}

// writePairs lists the relation in order of names, one vertex's pairs at a time.
func (r *solveReport) writePairs(ctx context.Context, out io.Writer, syntax pairSyntax) error {
	type named struct {
		name   string
		vertex solver.Vertex
	}
	sorted := make([]named, r.file.Graph.Vertices)
	for v := range solver.Vertex(len(sorted)) {
		sorted[v] = named{r.file.Name(v), v}
	}
	slices.SortFunc(sorted, func(a, b named) int { return strings.Compare(a.name, b.name) })
	rank := make([]int32, len(sorted))
	for i, v := range sorted {
		rank[v.vertex], sorted[i].name = int32(i), syntax.spell(v.name)
	}

	var row []int32
	var text []byte
	skip := len(syntax.separator)
	for _, source := range sorted {
		aliases, err := r.result.Aliases(r.relation, source.vertex)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		row, text = row[:0], text[:0]
		for v := range aliases {
			row = append(row, rank[v])
		}
		if len(row) == 0 {
			continue
		}
		slices.Sort(row)
		start := syntax.separator + syntax.open + source.name + syntax.between
		for _, target := range row {
			text = append(append(append(text, start...), sorted[target].name...), syntax.close...)
		}
		if _, err := out.Write(text[skip:]); err != nil {
			return err
		}
		skip = 0
	}
	return nil
}
