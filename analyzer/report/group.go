package report

import (
	"cmp"
	"slices"
)

// An Anatomy says how a finding comes about. Its identity, its group and its way into excluded code follow from that.
type Anatomy struct {
	IsProved   bool `json:"proved,omitempty"`   // it is an error, unless the configuration says otherwise
	IsComplete bool `json:"complete,omitempty"` // its path starts at the very beginning
	IsSupposed bool `json:"supposed,omitempty"` // its null is supposed on evidence, and not followed from where it is made
	// Doubt orders the findings that are only possible, the likeliest first. It is 0 for all others.
	Doubt int `json:"doubt,omitempty"`

	Cause Location `json:"cause,omitzero"`
	// IsMendedAtCause says that one change there does away with the findings of that cause in all functions.
	IsMendedAtCause bool `json:"mendedAtCause,omitempty"`

	Origins []Site `json:"origins,omitempty"` // the statements, besides its own, that make it what it is
	// Link is where the function that brings the origins and the fault together does so, if that is a third place.
	Link Site `json:"link,omitzero"`
	// IsAtOrigin says that it stands where memory or an exception is made. Link is where that is lost, if that is known.
	IsAtOrigin bool `json:"atOrigin,omitempty"`

	Handlers []string `json:"handlers,omitempty"` // the files whose code has made the bad value, or passed it on
	Calls    []Site   `json:"calls,omitempty"`    // that are under way, and began when it was bad already; outermost first
}

// A Site is a location in a function.
type Site struct {
	Location Location `json:"location"`
	Function string   `json:"function"`
}

// byRank puts first the finding that best stands for others: an error before a warning, then the first, then
// the one that is told whole in the fewest steps.
func byRank(a, b Finding) int {
	return cmp.Or(cmp.Compare(a.Anatomy.Doubt, b.Anatomy.Doubt), cmp.Compare(a.Level, b.Level), trueFirst(a.Anatomy.IsProved, b.Anatomy.IsProved), a.Location.line().Compare(b.Location.line()),
		trueFirst(a.Anatomy.IsComplete, b.Anatomy.IsComplete), cmp.Compare(len(a.Path), len(b.Path)), a.Location.Compare(b.Location), cmp.Compare(a.Message, b.Message))
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// A topic is what findings are grouped by: a line, a cause, or a cause within a function.
type topic struct {
	at       Location
	isLine   bool
	function string
}

// topics returns those under which a finding joins a group, and those under which others may follow it.
func (f *Finding) topics() (joins, offers []topic) {
	line := topic{at: f.Location.line(), isLine: true}
	if f.Anatomy.Cause == (Location{}) {
		return []topic{line}, []topic{line}
	}
	offers = []topic{line, {at: f.Anatomy.Cause, function: f.Function}, {at: f.Anatomy.Cause}}
	if f.Anatomy.IsMendedAtCause {
		return []topic{line, offers[2]}, offers
	}
	return offers[:2], offers
}

// Group leaves one finding for each line, and one for each cause within a function. It comes after all that accepts
// or takes out findings, so that none of those can hide another: the known and the new ones are grouped apart.
func (r *Report) Group() {
	known := slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return !f.IsKnown })
	others := slices.DeleteFunc(r.Findings, func(f Finding) bool { return f.IsKnown || slices.ContainsFunc(known, f.isProvedBy) })
	r.Findings = append(heads(known), heads(others)...)
	slices.SortStableFunc(r.Findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Anatomy.Doubt, b.Anatomy.Doubt), a.Location.Compare(b.Location))
	})
}

// isProvedBy reports whether a warning only supposes what an error on its line shows: that has a step on the line of its cause.
func (f *Finding) isProvedBy(other Finding) bool {
	return f.Anatomy.IsSupposed && other.Anatomy.IsProved && f.Rule == other.Rule && f.Location == other.Location &&
		slices.ContainsFunc(other.Path, func(step Step) bool { return step.Location.line() == f.Anatomy.Cause.line() })
}

// heads returns the finding that stands for each group.
func heads(findings []Finding) (kept []Finding) {
	slices.SortStableFunc(findings, byRank)
	groups := map[topic]int{}
	for _, f := range findings {
		joins, offers := f.topics()
		group := len(kept)
		if i := slices.IndexFunc(joins, func(t topic) bool { _, ok := groups[t]; return ok }); i >= 0 {
			group = groups[joins[i]]
			kept[group].Identities = append(kept[group].Identities, f.Identities...)
		} else {
			kept = append(kept, f)
		}
		if kept[group].Anatomy.Cause != f.Anatomy.Cause { // which the reader does not get to see here
			offers = offers[:1]
		}
		for _, t := range offers {
			if _, ok := groups[t]; !ok {
				groups[t] = group
			}
		}
	}
	return kept
}

// Remove takes out some findings, and returns how many groups they would have made.
func (r *Report) Remove(goes func(Finding) bool) int { return len(heads(r.takeOut(goes))) }

// Narrow keeps the findings that stand or have a step at certain places. It returns how many groups are lost whole.
func (r *Report) Narrow(isWanted func(Location) bool) int {
	gone := r.takeOut(func(f Finding) bool {
		return !isWanted(f.Location) && !slices.ContainsFunc(f.Path, func(step Step) bool { return isWanted(step.Location) })
	})
	shown := map[Location]bool{}
	for _, f := range r.Findings {
		shown[f.Location.line()] = true
	}
	return len(heads(slices.DeleteFunc(gone, func(f Finding) bool { return shown[f.Location.line()] })))
}

func (r *Report) takeOut(goes func(Finding) bool) (gone []Finding) {
	r.Findings = slices.DeleteFunc(r.Findings, func(f Finding) bool {
		if !goes(f) {
			return false
		}
		gone = append(gone, f)
		return true
	})
	return gone
}
