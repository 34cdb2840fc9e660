package encode

import (
	"context"
	"slices"
	"sync"

	"github.com/pegaa/pegaa/frontend/ir"
	"github.com/pegaa/pegaa/solver/origins"
)

type (
	node     = origins.Node
	location = origins.Origin // an abstract location
)

// noNode stands for a value that holds no pointer.
const noNode node = -1

// An encoder adds a program's constraints to the engine, and more as the engine finds targets.
type encoder struct {
	*Facts
	word         int64
	guards       ir.Guards
	hasOptimised bool // some function is

	limits    limits
	budget    int // of work left before objects are merged
	interrupt context.CancelCauseFunc

	pending []func() // work that a callback has put off, so that nothing recurses deeply
	busy    bool

	// Nodes that are made once.
	labels          []label
	labelIndex      map[label]int32
	shifted         map[shiftKey]node
	loaded          map[node]node
	adjustments     map[adjustment]node
	fieldBasedNodes map[fieldBasedKey]node
	watches         []func(added []location)

	// Locations and their classes.
	code              map[ir.Sym]location
	returned          map[*ir.Func]location
	castFailures      map[ir.Site]location
	outsideObjects    map[outsideKey]int32
	fieldBasedObjects map[uint32]int32
	selections        []selection
	classes           map[classKey]*ir.Class
	built             map[ir.Sym][]placedClass // by each constructor
	containers        map[uint32]bool          // by the name of their class
	memberOwners      map[member]location
	puns              puns
	overruns          []overrun

	// Contexts.
	clones       map[cloneKey]*clone
	wrapperSizes map[ir.Sym]int
	libraryUses  map[ir.Sym]libraryUse

	// Types, calls and exceptions.
	typeIndex    map[Sighting]int32
	exclusions   map[exclusion]bool
	fixed        map[location]bool // the starts of outside objects that have been given their types
	unfinished   map[ir.Sym][]deferredUse
	specialCalls func() map[ir.Sym][]ir.Site
	passed       map[ir.Site][]ir.Const // to each parameter that may be a table of types
	linked       map[callEdge]*clone
	sharedCalls  map[signature]*sharedCall
	looseCalls   []looseCall
	assumed      []assumedCall
	openCalls    []openCall
	thrown       []thrownType
	handlers     []handler
	timesNoted   map[Set]int // by findEscapes
	escaping     []node      // what unknown code is given
}

// Options say what is kept besides the answers.
type Options struct {
	KeepGraph bool // for Facts.WritePlain
	KeepOpen  bool // for Facts.Probe
}

// Solve encodes a program and solves it.
func Solve(ctx context.Context, prog *ir.Program, options Options) (*Facts, error) {
	return solve(ctx, prog, options, limitsFor(prog))
}

func solve(ctx context.Context, prog *ir.Program, options Options, limits limits) (*Facts, error) {
	e := newEncoder(prog, limits)
	e.engine.keep = options.KeepGraph
	if err := e.solveFromRoots(ctx); err != nil {
		return nil, err
	}
	e.listTargets()
	if e.joinClones(); options.KeepOpen {
		e.open = e
	} else {
		e.close()
	}
	e.findEffects()
	e.addOpenCalls()
	return e.Facts, nil
}

// close frees what only solving needs, since the facts stay in memory for all later stages.
func (e *encoder) close() {
	for i := range e.objects {
		obj := &e.objects[i]
		obj.listeners, obj.classes, obj.puns = nil, nil, nil
	}
	e.engine.Freeze()
}

func newEncoder(prog *ir.Program, limits limits) *encoder {
	e := &encoder{
		Facts: &Facts{
			prog: prog, objects: make([]object, 1), funcs: make([]*Function, len(prog.Symbols)), globals: make([]int32, len(prog.Symbols)),
			initWriters: map[location][]ir.Sym{}, precedes: map[ir.Sym]map[ir.Sym]bool{}, constants: map[ir.Const]node{}, dynamic: map[ir.Site]*Dynamic{},
		},
		word: prog.WordSize(), limits: limits, budget: limits.work, interrupt: func(error) {},

		labelIndex: map[label]int32{}, shifted: map[shiftKey]node{}, loaded: map[node]node{}, adjustments: map[adjustment]node{},
		fieldBasedNodes: map[fieldBasedKey]node{},

		code: map[ir.Sym]location{}, returned: map[*ir.Func]location{}, castFailures: map[ir.Site]location{},
		outsideObjects: map[outsideKey]int32{}, fieldBasedObjects: map[uint32]int32{},
		classes: map[classKey]*ir.Class{}, built: map[ir.Sym][]placedClass{}, containers: findContainers(prog),
		memberOwners: map[member]location{},
		puns:         puns{believed: map[pun]ir.Answer{}, typeBased: map[*ir.Class]int32{}},

		clones: map[cloneKey]*clone{}, wrapperSizes: map[ir.Sym]int{}, libraryUses: map[ir.Sym]libraryUse{},

		typeIndex: map[Sighting]int32{}, exclusions: map[exclusion]bool{}, fixed: map[location]bool{}, unfinished: map[ir.Sym][]deferredUse{},
		passed: map[ir.Site][]ir.Const{}, linked: map[callEdge]*clone{}, sharedCalls: map[signature]*sharedCall{},
	}
	e.hasOptimised = slices.ContainsFunc(prog.Symbols, func(s ir.Symbol) bool { return s.Func != nil && s.Func.Optimised && s.Func.HasBody() })
	e.specialCalls = sync.OnceValue(e.findSpecialCalls)
	e.engine = &graph{Engine: origins.New(e)}
	e.null = e.newLocation(locationInfo{kind: nullLocation})
	return e
}

// settle solves until no call, cast, type or pun is left to add.
func (e *encoder) settle(ctx context.Context) error {
	for {
		if err := e.solveWithinBudget(ctx); err != nil {
			return err
		}
		if !e.admitUnfinished() && !e.decidePuns() && !e.admitLooseCalls() && !e.admitOverruns() {
			return nil
		}
	}
}

// later runs work now if nothing else is being run, or else when that is done.
func (e *encoder) later(work func()) {
	e.pending = append(e.pending, work)
	if e.busy {
		return
	}
	e.busy = true
	for i := 0; i < len(e.pending); i++ {
		e.pending[i]()
	}
	clear(e.pending)
	e.pending, e.busy = e.pending[:0], false
}

// watch calls visit once for each location that n holds or comes to hold.
func (e *encoder) watch(n node, visit func(location)) {
	if n == noNode {
		return
	}
	e.watches = append(e.watches, func(added []location) {
		e.spend(len(added))
		for _, o := range added {
			visit(o)
		}
	})
	e.engine.Watch(n, int32(len(e.watches)-1))
}

// Grew is called by the engine.
func (e *encoder) Grew(watch int32, added []location) { e.watches[watch](added) }

func (e *encoder) assign(from, to node) {
	if from != noNode && to != noNode && from != to {
		e.engine.Assign(from, to)
	}
}

func (e *encoder) store(from, pointer node) {
	if from != noNode && pointer != noNode {
		e.engine.Store(from, pointer)
	}
}

// load returns the node of *pointer. Order does not matter here, so one serves every load.
func (e *encoder) load(pointer node) node {
	if pointer == noNode {
		return noNode
	}
	n, ok := e.loaded[pointer]
	if !ok {
		n = e.engine.NewNode()
		e.loaded[pointer] = n
		e.engine.Load(pointer, n)
	}
	return n
}

// holding returns a new node that holds o.
func (e *encoder) holding(o location) node {
	n := e.engine.NewNode()
	e.engine.Hold(n, o)
	return n
}
