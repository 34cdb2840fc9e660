package report

import (
	"slices"
	"strings"
)

// SetAside takes some files out of those that are the user's. Where the user's code hands a null or a freed pointer
// to theirs, or loses what theirs has made, the finding moves there. The others stay, for Remove to count.
func (r *Report) SetAside(isExcluded func(file string) bool) {
	r.Files = slices.DeleteFunc(r.Files, func(file string) bool {
		if !isExcluded(file) {
			return false
		}
		r.ExcludedFiles = append(r.ExcludedFiles, file)
		return true
	})
	isOwn := func(file string) bool { return file != "" && !isExcluded(file) }
	for i, f := range r.Findings {
		switch {
		case isOwn(f.Location.File):
		case f.Anatomy.IsAtOrigin && isOwn(f.Anatomy.Link.Location.File):
			r.Findings[i].moveToLink()
		case slices.ContainsFunc(f.Anatomy.Handlers, isOwn):
			for _, call := range slices.Backward(f.Anatomy.Calls) {
				if isOwn(call.Location.File) {
					r.Findings[i].moveToCall(call)
					break
				}
			}
		}
	}
}

func (f *Finding) moveToCall(call Site) {
	f.Path = append(slices.Clip(f.Path), Step{f.Location, f.Message})
	f.Message = "in " + f.callee() + ", which this calls, " + f.Message
	f.Location, f.Function = call.Location, call.Function
}

func (f *Finding) moveToLink() {
	f.Message = strings.Replace(f.Message, " here ", " in "+f.callee()+" ", 1)
	f.Anatomy.Origins, f.Anatomy.Cause = []Site{{f.Location, f.Function}}, Location{}
	f.Location, f.Function = f.Anatomy.Link.Location, f.Anatomy.Link.Function
}

func (f *Finding) callee() string { return strings.TrimSuffix(f.Function, "()") + "()" }
