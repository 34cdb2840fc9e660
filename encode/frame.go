package encode

// A frameFilter takes out of a function's writes the local variables that it cannot reach. One whose
// address is never stored is reached only by the functions that it is passed to. Without this, whoever
// calls a destructor would be said to write each variable that anyone destroys.
type frameFilter struct {
	*Facts
	unstored Set // the words of such variables
	passed   map[Set]Set
}

func (f *Facts) newFrameFilter() *frameFilter {
	stored, seen := make([]bool, len(f.objects)), map[Set]bool{}
	for o, info := range f.locations {
		if info.object == 0 {
			continue
		}
		if s := f.setOf(f.engine.Cell(location(o))); !seen[s] {
			seen[s] = true
			for held := range f.engine.Origins(s) {
				stored[f.locations[held].object] = true
			}
		}
	}
	var words []location
	for o, info := range f.locations {
		if obj := &f.objects[info.object]; !stored[info.object] && obj.isLocal && !obj.isMerged {
			words = append(words, location(o))
		}
	}
	return &frameFilter{f, f.engine.Intern(words), map[Set]Set{}}
}

// reachable returns those of some writes that a caller of a function can notice.
func (r *frameFilter) reachable(fn *Function, writes Set) Set {
	others := r.engine.Minus(writes, r.unstored)
	if others == writes {
		return writes
	}
	var passed []Set
	for v := range len(fn.body.Params) {
		passed = append(passed, r.variablesIn(r.setOf(fn.valueNodes[v+1])))
	}
	all := r.engine.Union(passed...)
	return r.engine.Union(others, r.engine.Minus(all, r.engine.Minus(all, writes)))
}

// variablesIn returns all words of the unstored variables that a set points into.
func (r *frameFilter) variablesIn(s Set) Set {
	words, ok := r.passed[s]
	if !ok {
		var found []location
		for o := range r.engine.Origins(s) {
			if r.engine.Has(r.unstored, o) {
				for _, field := range r.objects[r.locations[o].object].fields {
					if field != 0 {
						found = append(found, field)
					}
				}
			}
		}
		words = r.engine.Intern(found)
		r.passed[s] = words
	}
	return words
}
