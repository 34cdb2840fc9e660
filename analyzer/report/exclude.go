package report

import (
	"slices"
	"strings"
)

// SetAside takes some files out of those that are the user's. Where the user's code hands a null or a
// freed pointer to theirs, the finding moves to that call. The others stay, for Remove to count.
func (r *Report) SetAside(isExcluded func(file string) bool) {
	r.Files = slices.DeleteFunc(r.Files, func(file string) bool {
		if !isExcluded(file) {
			return false
		}
		r.ExcludedFiles = append(r.ExcludedFiles, file)
		return true
	})
	isOwn := func(file string) bool { return !isExcluded(file) }
	for i, f := range r.Findings {
		if isOwn(f.Location.File) || !slices.ContainsFunc(f.Anatomy.Handlers, isOwn) {
			continue
		}
		for _, call := range slices.Backward(f.Anatomy.Calls) {
			if isOwn(call.Location.File) {
				r.Findings[i].moveTo(call)
				break
			}
		}
	}
}

func (f *Finding) moveTo(call Site) {
	f.Path = append(slices.Clip(f.Path), Step{f.Location, f.Message})
	f.Message = "in " + strings.TrimSuffix(f.Function, "()") + "(), which this calls, " + f.Message
	f.Location, f.Function = call.Location, call.Function
}
