package exact

import (
	"github.com/pegaa/pegaa/solver/internal/flat"
	"github.com/pegaa/pegaa/solver/origins"
)

// A term is a set of origins that one or more vertices share: either a node of
// the engine, or a constant, which is a single origin for good.
type term int32

const noTerm term = 0

// unmade marks a node or origin that the engine has not been asked for. Most
// constants are only ever copied, and never need either.
const unmade = -1

type termInfo struct {
	node       origins.Node
	origin     origins.Origin // of a constant
	target     term           // what a load through this term gives
	isConstant bool
}

// terms passes constraints on terms to the engine.
type terms struct {
	engine *origins.Engine
	info   []termInfo
}

// reset starts over, for a graph of n vertices. In the graphs of programs, about
// half of those are addresses.
func (t *terms) reset(n int) {
	t.engine.Reset()
	t.engine.Grow(n / 2)
	t.info = append(flat.Reserve(t.info[:0], n/2), termInfo{})
}

func (t *terms) add(info termInfo) term {
	t.info = flat.Push(t.info, info)
	return term(len(t.info) - 1)
}

func (t *terms) constant() term {
	return t.add(termInfo{node: unmade, origin: unmade, isConstant: true})
}

func (t *terms) variable() term { return t.add(termInfo{node: t.engine.NewNode()}) }

func (t *terms) origin(constant term) origins.Origin {
	info := &t.info[constant]
	if info.origin == unmade {
		info.origin = t.engine.NewOrigin()
	}
	return info.origin
}

func (t *terms) node(of term) origins.Node {
	info := &t.info[of]
	if info.node == unmade {
		info.node = t.engine.NewNode()
		t.engine.Hold(info.node, t.origin(of))
	}
	return info.node
}

func (t *terms) assign(from, to term) {
	if t.info[from].isConstant {
		t.engine.Hold(t.info[to].node, t.origin(from))
	} else {
		t.engine.Assign(t.info[from].node, t.info[to].node)
	}
}

// load returns the reader of ptr's cells. The engine tracks ptr under that
// reader's node, for the filler.
func (t *terms) load(ptr term) term {
	if t.info[ptr].target == noTerm {
		var reader origins.Node
		if t.info[ptr].isConstant {
			reader = t.engine.Cell(t.origin(ptr))
		} else {
			reader = t.engine.NewNode()
			t.engine.Load(t.node(ptr), reader)
		}
		t.engine.Track(t.node(ptr), int32(reader))
		target := t.add(termInfo{node: reader})
		t.info[ptr].target = target
	}
	return t.info[ptr].target
}

func (t *terms) store(from, ptr term) {
	if t.info[ptr].isConstant {
		t.assign(from, t.load(ptr))
	} else {
		t.engine.Store(t.node(from), t.node(ptr))
	}
}
