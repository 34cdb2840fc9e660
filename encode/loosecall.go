package encode

import "github.com/pegaa/pegaa/frontend/ir"

// A looseCall would pass a function of C more arguments than it has parameters.
type looseCall struct {
	pointer node
	callee  ir.Sym
	link    func()
}

// admitLooseCalls links such calls, and reports whether there were any. It leaves one out if the callee has
// other callers and the pointer also holds the program's data, since then it has been mixed up with theirs.
func (e *encoder) admitLooseCalls() (admitted bool) {
	pending, isMixed := e.looseCalls, map[node]bool{}
	e.looseCalls = nil
	for _, c := range pending {
		if _, ok := isMixed[c.pointer]; !ok {
			isMixed[c.pointer] = e.hasData(e.setOf(c.pointer)) && !e.IsMerged(e.setOf(c.pointer))
		}
		if !isMixed[c.pointer] || e.funcs[c.callee] == nil {
			c.link()
			admitted = true
		}
	}
	return admitted
}

func (e *encoder) hasData(s Set) bool {
	for o := range e.engine.Origins(s) {
		if info := e.locations[o]; info.kind == textLocation || info.kind == fieldLocation && !e.objects[info.object].outside {
			return true
		}
	}
	return false
}
