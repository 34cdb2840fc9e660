package encode

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"github.com/pegaa/pegaa/frontend/ir"
	"github.com/pegaa/pegaa/solver/origins"
)

type (
	node   = origins.Node
	origin = origins.Origin
)

// noNode stands for a value that holds no pointer.
const noNode node = -1

// An encoder adds a program's constraints to the engine, and more as the engine finds targets.
type encoder struct {
	*Facts
	word   int64
	guards ir.Guards

	budget     int // of work left before fields are given up
	abandon    context.CancelCauseFunc
	anyOutside origin

	pending []func() // work that a callback has put off, so that nothing recurses deeply
	busy    bool

	labels      []label
	labelIndex  map[label]int32
	shifted     map[shiftKey]node
	loaded      map[node]node
	adjustments map[adjustment]node
	watches     []func(added []origin)

	code          map[ir.Sym]origin
	outsideTypes  map[outsideKey]int32
	sharedObjects map[uint32]int32
	sharedNodes   map[sharedKey]node
	puns          puns
	exclusions    map[exclusion]bool
	smartPointers map[uint32]bool
	selections    []selection
	typeIndex     map[Sighting]int32
	classes       map[classKey]*ir.Class
	built         map[ir.Sym][]placedClass // by each constructor
	shared        map[callShape]*sharedCall
	sharedMethods map[methodKey]sharedMethod
	linked        map[callEdge]*clone
	clones        map[cloneKey]*clone
	wrapperSizes  map[ir.Sym]int
	libraryUses   map[ir.Sym]libraryUse
	castFailures  map[ir.Site]origin
	unfinished    map[ir.Sym][]deferredUse
	thrown        []thrownType
	handlers      []handler
	handed        []node // what unknown code is given
	returned      map[*ir.Func]origin

	strays    []stray
	assumed   []assumedCall
	openCalls []openCall
	fixed     map[origin]bool // the starts of outside objects that have been given their types

	specialCalls func() map[ir.Sym][]ir.Site
	passed       map[ir.Site][]ir.Const // to each parameter that may be a table of types
}

// The work that telling fields apart may take, in origins handled. Past that the sets are so
// mixed that fields gain little, and their cost has no bound.
const (
	baseBudget     = 4_000_000
	budgetPerInstr = 20
)

var errOverBudget = errors.New("over budget")

// Options say what is kept besides the answers.
type Options struct {
	KeepGraph bool // for Facts.WritePlain
	KeepOpen  bool // for Facts.Probe
}

// Solve encodes a program and solves it.
func Solve(ctx context.Context, prog *ir.Program, options Options) (*Facts, error) {
	facts, err := solve(ctx, prog, options, false)
	if errors.Is(err, errOverBudget) {
		return solve(ctx, prog, options, true)
	}
	return facts, err
}

func (e *encoder) spend(work int) {
	if e.budget -= work; e.budget < 0 && !e.coarse {
		e.abandon(errOverBudget)
	}
}

func solve(ctx context.Context, prog *ir.Program, options Options, coarse bool) (*Facts, error) {
	e := &encoder{
		Facts: &Facts{
			prog: prog, coarse: coarse, initWriters: map[origin][]ir.Sym{}, precedes: map[ir.Sym]map[ir.Sym]bool{}, constants: map[ir.Const]node{}, dynamic: map[ir.Site]*Dynamic{},
			funcs: make([]*Function, len(prog.Symbols)), globals: make([]int32, len(prog.Symbols)),
		},
		word: prog.WordSize(),

		labelIndex: map[label]int32{}, shifted: map[shiftKey]node{}, loaded: map[node]node{}, adjustments: map[adjustment]node{},
		code: map[ir.Sym]origin{}, outsideTypes: map[outsideKey]int32{},
		typeIndex: map[Sighting]int32{}, linked: map[callEdge]*clone{}, clones: map[cloneKey]*clone{}, wrapperSizes: map[ir.Sym]int{}, libraryUses: map[ir.Sym]libraryUse{}, castFailures: map[ir.Site]origin{},
		unfinished: map[ir.Sym][]deferredUse{},
		returned:   map[*ir.Func]origin{}, classes: map[classKey]*ir.Class{}, built: map[ir.Sym][]placedClass{}, budget: baseBudget,
		shared: map[callShape]*sharedCall{}, sharedMethods: map[methodKey]sharedMethod{},
		puns: puns{believed: map[pun]ir.Answer{}, typeBased: map[*ir.Class]int32{}}, exclusions: map[exclusion]bool{}, smartPointers: map[uint32]bool{}, fixed: map[origin]bool{}, sharedObjects: map[uint32]int32{}, sharedNodes: map[sharedKey]node{}, passed: map[ir.Site][]ir.Const{},
	}
	e.specialCalls = sync.OnceValue(e.findSpecialCalls)
	for _, s := range prog.Symbols {
		if s.Func != nil {
			e.budget += budgetPerInstr * len(s.Func.Instrs)
			for _, c := range s.Func.Classes {
				if c != nil && c.IsInstance && c.Size <= 2*e.word {
					e.smartPointers[c.Name] = true
				}
			}
		}
	}
	ctx, e.abandon = context.WithCancelCause(ctx)
	defer e.abandon(nil)
	e.engine = &graph{Engine: origins.New(e), keep: options.KeepGraph}
	e.objects = append(e.objects, object{})
	e.null = e.newOrigin(originInfo{kind: nullOrigin})
	if err := e.solveFromRoots(ctx); err != nil || ctx.Err() != nil {
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	e.joinClones()
	e.summarise()
	if e.addOpenCalls(); options.KeepOpen {
		e.open = e
	}
	return e.Facts, nil
}

// settle solves until no call, cast or type is left to add.
func (e *encoder) settle(ctx context.Context) error {
	for {
		if err := e.engine.Solve(ctx); err != nil {
			return err
		}
		if !e.admitUnfinished() && !e.decidePuns() && !e.admitStrays() {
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

// watch calls visit once for each origin that n holds or comes to hold.
func (e *encoder) watch(n node, visit func(origin)) {
	if n == noNode {
		return
	}
	e.watches = append(e.watches, func(added []origin) {
		e.spend(len(added))
		for _, o := range added {
			if e.budget < 0 && !e.coarse { // the engine has yet to notice
				return
			}
			visit(o)
		}
	})
	e.engine.Watch(n, int32(len(e.watches)-1))
}

// Grew is called by the engine.
func (e *encoder) Grew(watch int32, added []origin) { e.watches[watch](added) }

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
func (e *encoder) holding(o origin) node {
	n := e.engine.NewNode()
	e.engine.Hold(n, o)
	return n
}
