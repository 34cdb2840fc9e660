package origins

import "github.com/pegaa/pegaa/solver/internal/flat"

// A Node is a variable that holds a set of origins.
type Node int32

// An Origin is a member of sets. Origins count from 0 in order of creation.
type Origin int32

// A Set is a handle to a set of origins. Equal sets have equal handles, and 0
// is the empty set. A handle is valid until the next Solve; one obtained in a
// callback, until that callback returns.
type Set int32

// A Client gives meaning to offset edges and watches.
type Client interface {
	// Shift maps an origin across an offset edge; false drops it. It may
	// create origins, nodes and edges. Its results are memoised, so they
	// must depend only on its arguments, until Reshift says otherwise.
	Shift(o Origin, label int32) (Origin, bool)

	// Grew tells that a watched node gained these origins. Each origin is told
	// once per call of Watch, including those held before that call. It may
	// add nodes, origins, edges and watches. The slice is valid only during
	// the call.
	Grew(watch int32, added []Origin)
}

// Stats describes the size of a solution and the work that it took.
type Stats struct {
	Nodes     int // including cells and hubs
	Origins   int
	Edges     int // assignments between nodes that remain distinct
	Sets      int // interned at present
	Collapsed int // nodes merged into another of their cycle
	Visits    int // times that a node took in what it had been sent
	PeakQueue int // most nodes waiting for a visit at once
	Words     int // 64-bit words read by set operations
	Sends     int // sets sent along an edge
}

const noNode Node = -1

// A node's lists are chained through the engine's pools; index 0 ends a list.
type node struct {
	rep     Node  // the node that stands for this one; itself unless collapsed
	set     Set   // already sent along every edge in out
	inbox   Set   // received and not yet taken in
	more    int32 // the rest of the inbox, in Engine.mail
	out     int32 // in Engine.edges
	uses    int32 // loads, stores and watches, in Engine.uses
	offsets int32 // in Engine.uses
	rank    int32 // position in Engine.order
}

type edge struct {
	to   Node
	next int32
}

type useKind uint8

const (
	useLoad useKind = iota
	useStore
	useWatch
	useTrack
	useOffset
)

// A use is a constraint that acts on each origin of a node.
type use struct {
	next   int32
	other  Node  // the target of a load or offset, the source of a store, or the tracked node
	label  int32 // of an offset, watch or track
	seen   Set   // the origins acted on so far
	kind   useKind
	shared bool // other was made by the engine, to serve several loads or stores
	behind bool // a track that is in Engine.behind
}

// An Engine holds constraints and their solution.
type Engine struct {
	client Client
	sets   setTable
	nodes  []node
	cells  []Node // by origin; noNode if inert
	edges  []edge
	uses   []use

	mail     []letter
	freeMail int32
	order    []Node  // representatives, sources first
	loops    []int32 // by rank: where its cycle of offset edges starts
	dirty    rankSet // nodes to visit
	grown    []Node  // nodes whose uses are behind
	isGrown  []bool
	behind   []int32 // tracks with something for Gains to report

	mergedInto map[Origin]Origin

	hasOffsets bool
	unsorted   bool // an edge runs against order
	sortedAt   int  // effort() at the last sort
	linked     int  // edges ever added
	stats      Stats

	sorter  sorter
	batch   []Set
	members []Origin
}

// New returns an empty engine. The client may be nil if no offset edge or
// watch will be used.
func New(c Client) *Engine {
	e := &Engine{client: c}
	e.Reset()
	return e
}

// Reset forgets all nodes, origins and sets, and keeps the memory for reuse.
func (e *Engine) Reset() {
	e.sets.reset()
	e.dirty.reset(0)
	*e = Engine{
		client:  e.client,
		sets:    e.sets,
		nodes:   e.nodes[:0],
		cells:   e.cells[:0],
		edges:   append(e.edges[:0], edge{}),
		uses:    append(e.uses[:0], use{}),
		mail:    append(e.mail[:0], letter{}),
		order:   e.order[:0],
		loops:   e.loops[:0],
		dirty:   e.dirty,
		grown:   e.grown[:0],
		isGrown: e.isGrown[:0],
		behind:  e.behind[:0],
		sorter:  e.sorter,
		batch:   e.batch,
		members: e.members,
	}
}

// Grow makes room for about n more nodes, edges and sets, which spares a client
// that knows its size the copying.
func (e *Engine) Grow(n int) {
	e.nodes, e.order = flat.Reserve(e.nodes, n), flat.Reserve(e.order, n)
	e.cells, e.edges = flat.Reserve(e.cells, n), flat.Reserve(e.edges, n)
	e.uses, e.mail = flat.Reserve(e.uses, n), flat.Reserve(e.mail, n)
	e.sets.heads = flat.Reserve(e.sets.heads, n)
	e.sets.open(n)
}

// NewNode returns a node that holds nothing.
func (e *Engine) NewNode() Node {
	n := Node(len(e.nodes))
	e.nodes = flat.Push(e.nodes, node{rep: n, rank: int32(len(e.order))})
	e.isGrown = flat.Push(e.isGrown, false)
	e.order = flat.Push(e.order, n)
	e.dirty.extend(len(e.order))
	return n
}

// NewConstant returns a node that holds s, without waiting for a Solve.
func (e *Engine) NewConstant(s Set) Node {
	n := e.NewNode()
	e.nodes[n].set = s
	return n
}

// NewOrigin returns an origin with an empty cell.
func (e *Engine) NewOrigin() Origin {
	e.cells = flat.Push(e.cells, e.NewNode())
	return Origin(len(e.cells) - 1)
}

// NewInertOrigin returns an origin without a cell, such as null or a function.
// Loads from it give nothing, and stores to it are dropped.
func (e *Engine) NewInertOrigin() Origin {
	e.cells = flat.Push(e.cells, noNode)
	return Origin(len(e.cells) - 1)
}

// Cell returns the node for what is stored in o, which must not be inert.
func (e *Engine) Cell(o Origin) Node { return e.cells[o] }

// Hold states that n includes o.
func (e *Engine) Hold(n Node, o Origin) {
	if into, ok := e.mergedInto[o]; ok {
		o = into
	}
	e.send(e.nodes[n].rep, e.sets.block(uint32(o)>>6, 1<<(o&63)))
}

// Assign states that to includes from.
func (e *Engine) Assign(from, to Node) {
	from, to = e.nodes[from].rep, e.nodes[to].rep
	if from == to {
		return
	}
	src := &e.nodes[from]
	e.edges = flat.Push(e.edges, edge{to: to, next: src.out})
	src.out = int32(len(e.edges) - 1)
	e.linked++
	if src.rank > e.nodes[to].rank {
		e.unsorted = true
	}
	e.send(to, src.set)
}

// Load states that to includes the cell of each origin of ptr.
func (e *Engine) Load(ptr, to Node) { e.addUse(ptr, use{kind: useLoad, other: to}) }

// Store states that the cell of each origin of ptr includes from.
func (e *Engine) Store(from, ptr Node) { e.addUse(ptr, use{kind: useStore, other: from}) }

// Watch has the client's Grew told, under the given number, of n's origins.
func (e *Engine) Watch(n Node, watch int32) { e.addUse(n, use{kind: useWatch, label: watch}) }

// Track has Gains report, under the given tag, the origins of n. It suits a
// client that needs sets rather than their members, and only between solves.
func (e *Engine) Track(n Node, tag int32) { e.addUse(n, use{kind: useTrack, other: n, label: tag}) }

// Offset states that to includes Shift(o, label) for each origin o of from.
func (e *Engine) Offset(from, to Node, label int32) {
	src := &e.nodes[e.nodes[from].rep]
	e.uses = flat.Push(e.uses, use{kind: useOffset, other: to, label: label, next: src.offsets})
	src.offsets = int32(len(e.uses) - 1)
	e.hasOffsets, e.unsorted = true, true
	e.linked++
	if src.set != 0 {
		e.dirty.add(src.rank)
	}
}

// Reshift has the client's Shift asked again about some origins, on each offset edge that they
// have crossed. What it said of them before stays. It must not be called during a Solve.
func (e *Engine) Reshift(os []Origin) {
	if len(os) == 0 {
		return
	}
	again := e.Intern(os)
	clear(e.sets.memo)
	for _, v := range e.order {
		n := &e.nodes[v]
		if n.offsets == 0 || n.rep != v || !e.Meets(n.set, again) {
			continue
		}
		for i := n.offsets; i != 0; i = e.uses[i].next {
			e.uses[i].seen = e.sets.minus(e.uses[i].seen, again)
		}
		e.dirty.add(n.rank)
	}
}

func (e *Engine) addUse(n Node, u use) {
	n = e.nodes[n].rep
	u.next = e.nodes[n].uses
	e.uses = flat.Push(e.uses, u)
	e.nodes[n].uses = int32(len(e.uses) - 1)
	if e.nodes[n].set != 0 {
		e.markGrown(n)
	}
}

// Stats returns the current figures.
func (e *Engine) Stats() Stats {
	s := e.stats
	s.Nodes, s.Origins = len(e.nodes), len(e.cells)
	s.Edges, s.Sets = max(s.Edges, len(e.edges)-1), len(e.sets.heads)-1
	s.Words = e.sets.wordsRead
	return s
}
