package encode

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A Probe is a pointer that the program need not compute: a value, and some steps from there.
type Probe struct {
	From  ir.Site // a value of a function that is reached; for the address of a global, Index is 0
	Steps []Step
}

// A Step selects a member at an address or, if it has none, reads what is there.
type Step struct{ Member *ir.Member }

// Probe returns what each probe may point to. It encodes them as it would the program's own loads, and
// solves on, so the facts must have been made with KeepOpen, and nothing else may use them meanwhile.
func (f *Facts) Probe(ctx context.Context, probes []Probe) ([]Set, error) {
	e, nodes := f.open, make([]node, len(probes))
	e.budget = math.MaxInt // nothing flows back from a probe into the program
	for i, probe := range probes {
		n := e.start(probe.From)
		for _, step := range probe.Steps {
			if step.Member == nil {
				n = e.load(n)
			} else {
				n = e.member(n, step.Member)
			}
		}
		nodes[i] = n
	}
	if err := e.settle(ctx); err != nil {
		return nil, err
	}
	e.findEscapes()
	sets := make([]Set, len(nodes))
	for i, n := range nodes {
		sets[i] = f.setOf(n)
	}
	return sets, nil
}

func (e *encoder) start(from ir.Site) node {
	if from.Index == ir.None {
		return e.constant(ir.Const{Sym: from.Func})
	}
	fn := e.funcs[from.Func]
	if from.Index.IsConst() {
		return e.constant(fn.body.Const(from.Index))
	}
	return fn.valueNodes[from.Index]
}

// member returns the node of a member's address. Its class matters, since outside objects are told apart by that.
func (e *encoder) member(base node, m *ir.Member) node {
	if m.Class != nil && m.Class.Fields != nil {
		out := e.engine.NewNode()
		for _, field := range m.Class.Fields {
			o, _ := e.field(e.fieldBasedObject(field), int64(m.Field))
			e.engine.Hold(out, o)
		}
		return out
	}
	keys := slices.DeleteFunc(slices.Collect(maps.Keys(e.classes)), func(key classKey) bool {
		return m.Class == nil || key.size != m.Class.Size || key.name != cmp.Or(m.Class.Name, key.name)
	})
	if len(keys) == 0 {
		return e.shift(base, label{off: m.Field})
	}
	slices.SortFunc(keys, func(a, b classKey) int { return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.parts, b.parts)) })
	out := noNode
	for _, key := range keys {
		out = e.either(out, e.shift(base, label{off: m.Field, class: e.classes[key]}))
	}
	return out
}
