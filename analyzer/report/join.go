package report

import (
	"cmp"
	"slices"
)

// An Inventory has what a report's counts are of, so that reports can be joined without counting anything twice.
type Inventory struct {
	Unlisted  []Location `json:"unlisted,omitempty"`  // the lines that Hidden counts
	Exhausted []Site     `json:"exhausted,omitempty"` // the functions that CutShort counts
	Lifted    []string   `json:"lifted,omitempty"`    // files of IR that stand for their sources, for want of debug information
}

// Join makes one report of those of programs that may share code. They must be as the analysis gave them. A
// finding that several have is reported once, by Group.
func Join(reports ...*Report) *Report {
	whole := &Report{}
	for _, r := range reports {
		if whole.Rules == nil {
			whole.Rules = r.Rules
		}
		whole.Findings = append(whole.Findings, r.Findings...)
		whole.Files, whole.Failed, whole.Edited = append(whole.Files, r.Files...), append(whole.Failed, r.Failed...), append(whole.Edited, r.Edited...)
		whole.Notes = append(whole.Notes, r.Notes...)
		whole.Templates, whole.Coarse = max(whole.Templates, r.Templates), whole.Coarse || r.Coarse
		for name, n := range r.Unread { // which uses are shared is not known, so this is the least that there are
			if whole.Unread == nil {
				whole.Unread = map[string]int{}
			}
			whole.Unread[name] = max(whole.Unread[name], n)
		}
		all := &whole.Inventory
		all.Unlisted = append(all.Unlisted, r.Inventory.Unlisted...)
		all.Exhausted, all.Lifted = append(all.Exhausted, r.Inventory.Exhausted...), append(all.Lifted, r.Inventory.Lifted...)
	}
	whole.Files, whole.Edited, whole.Failed, whole.Notes = sortedSet(whole.Files), sortedSet(whole.Edited), firstOfEach(whole.Failed), firstOfEach(whole.Notes)
	whole.Tally()
	return whole
}

// Tally puts the inventory in order, and sets the counts from it. A line that has a finding is not hidden.
func (r *Report) Tally() {
	all, taken := &r.Inventory, map[Location]bool{}
	for _, f := range r.Findings {
		taken[f.Location.line()] = true
	}
	var lines []Location
	for _, at := range all.Unlisted {
		if !taken[at.line()] {
			taken[at.line()], lines = true, append(lines, at.line())
		}
	}
	slices.SortFunc(all.Exhausted, func(a, b Site) int {
		return cmp.Or(cmp.Compare(a.Location.File, b.Location.File), cmp.Compare(a.Location.Line, b.Location.Line), cmp.Compare(a.Function, b.Function))
	})
	all.Unlisted, all.Exhausted, all.Lifted = lines, slices.Compact(all.Exhausted), sortedSet(all.Lifted)
	r.Hidden, r.CutShort = len(all.Unlisted), len(all.Exhausted)
}

func sortedSet[T cmp.Ordered](items []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(items)))
}

func firstOfEach(texts []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(texts, func(text string) bool {
		isRepeated := seen[text]
		seen[text] = true
		return isRepeated
	})
}
