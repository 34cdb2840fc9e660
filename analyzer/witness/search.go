package witness

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/pegaa/pegaa/analyzer/suspect"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// Budgets say how many steps a search may take, by where it starts. An instruction is one step.
// Zero stands for the default.
type Budgets struct {
	Main  int `toml:"main"`
	Entry int `toml:"entry"` // a root that gets nothing but input
	Root  int `toml:"root"`
	Inner int `toml:"inner"`
}

const (
	// Near a prime suspect, each block of the starting function gets some steps of its own,
	// whatever those before it have used. Calls with opaque arguments get none of them.
	blockBudget = 8_000
	primeBudget = 600_000

	// overrun is how far past the largest budget a search may go to finish its functions.
	overrun = 2_000_000

	// What the search does not know is far more likely to use up a budget than to prove anything.
	freeCost   = 10
	opaqueCost = 100
)

// A Search holds what all searches of one program share. It may be used concurrently.
type Search struct {
	prog       *ir.Program
	facts      *encode.Facts
	candidates *suspect.Candidates
	plans      []atomic.Pointer[plan]
	perThread  []ir.Sym
	initsSize  int // of those initialisers that are small
	budgets    Budgets
}

// New prepares to search a program.
func New(prog *ir.Program, facts *encode.Facts, candidates *suspect.Candidates, b Budgets) *Search {
	s := &Search{prog: prog, facts: facts, candidates: candidates, plans: make([]atomic.Pointer[plan], len(prog.Symbols))}
	s.budgets = Budgets{cmp.Or(b.Main, 1_500_000), cmp.Or(b.Entry, 300_000), cmp.Or(b.Root, 30_000), cmp.Or(b.Inner, 6_000)}
	for sym, symbol := range prog.Symbols {
		if symbol.Var != nil && symbol.Var.PerThread {
			s.perThread = append(s.perThread, ir.Sym(sym))
		}
	}
	for _, init := range prog.Inits {
		if fn := facts.Function(init); fn != nil {
			s.initsSize += min(fn.Size, maxInitSize)
		}
	}
	return s
}

// A Result is what the search from one function found.
type Result struct {
	Faults       []Fault           // confirmed, one for each instruction, origin and stack of calls
	Likely       []Fault           // that need one opaque branch to be taken on trust
	Doubted      []ir.Site         // candidates that were reached with a pointer that may be null
	Unsettled    []ir.Sym          // functions in or below which an opaque branch was met
	Succeeded    []ir.Site         // casts that were seen to succeed
	Skipped      []ir.Sym          // functions that were stepped over, and have candidates below them
	SkippedCalls []*encode.Dynamic // calls with many targets that were stepped over
	Cut          []ir.Sym          // functions in which some path was not followed
	Steps        int
	Exhausted    bool // a budget ran out somewhere
}

// A Worker runs one search after another, reusing its memory.
type Worker struct {
	*Search
	run run
}

// NewWorker returns a worker for one goroutine.
func (s *Search) NewWorker() *Worker { return &Worker{Search: s} }

// A run is the search from one function.
type run struct {
	*Search
	start   ir.Sym
	isMain  bool
	isEntry bool   // its arguments are input
	root    ir.Sym // start, if the program can be entered there; otherwise 0
	muted   bool   // faults are not this search's to report

	steps    int
	lastStep int
	gaveUp   bool

	look  look
	reach *Reach // that is being filled in, if any

	horizon       int  // how many rounds that input decides a probe follows; 0 if it is none
	isClipped     bool // it has left paths out
	hasFreeRounds bool // input has decided how often something is repeated

	decodedAt int32 // when data was first decoded
	clock     int32 // orders events, choices and writes
	frame     *frame
	depth     int32

	thread      *thread // that is running, if the search has started it
	threadDepth int32   // of its first frame

	symbols    []symbol
	bundles    [][]cell
	interned   map[symbolKey]term
	literals   [][]byte
	literalOf  map[string]term
	sizes      map[value]value // of the opaque texts that are held in one word
	ranks      ranking
	allTexts   []*inputText
	texts      map[term]*inputText
	argc, argv value
	taint      uint64           // the inputs that the opaque values that are being made may depend on
	proven     map[uint64]bool  // by the hash of a group of assumptions
	opened     map[term]ir.Site // where the file with each name was first opened
	inputs     int
	objects    int32 // indexes handed out in state.objects
	bounds     int32 // and in state.ranges
	events     []event
	states     []*state // all that may be alive
	aliases    aliasCache

	suspected []suspectedFault
	harmless  map[visitKey][]*choice
	noted     map[ir.Site]bool // what is in the result: Index 0 is a function, and a negative one a call
	unsettled map[ir.Sym]bool
	result    Result
	spare     []*frame
	moved     []value
}

// From searches from the start of a function that has a body.
func (w *Worker) From(start ir.Sym) Result {
	r := &w.run
	budget := r.search(w.Search, start, mode{})
	result, first := r.result, r.look
	if result.Exhausted && r.hasFreeRounds {
		r.probe(&result, probeFactor*max(budget, r.budgets.Entry*int(ir.Bool(r.isEntry))))
	}
	r.lookAgain(&result, first)
	return result
}

// A mode says how a search that is repeated differs from the first.
type mode struct {
	horizon int // if not 0 it is a probe, which follows only so many rounds of each loop
	look    look
	steps   int // if not 0, its budget
	grace   int // how far past that it may go before it gives up
}

// search runs once, and returns the budget that the function has.
func (r *run) search(shared *Search, start ir.Sym, m mode) int {
	r.reset(shared, start)
	s, budget := r.newState(), r.budgets.Inner
	r.lastStep, r.horizon = max(r.budgets.Main, r.budgets.Entry, r.budgets.Root, r.budgets.Inner)+overrun, m.horizon
	if fn := r.facts.Function(start); fn.Root && !slices.Contains(r.prog.Inits, start) {
		r.root, r.isMain = start, slices.Contains(r.prog.Main, start)
		switch budget = r.budgets.Entry; {
		case r.isMain:
			budget = r.budgets.Main
		case r.takesObjects():
			budget = r.budgets.Root
		}
		s = r.initialise(s, budget/4)
	}
	limit := r.steps + budget
	if r.lastStep, r.look = r.lastStep+r.steps, m.look; m.steps > 0 {
		limit, r.lastStep = r.steps+m.steps, r.steps+m.steps+m.grace
	}
	r.enter(s, start, r.arguments(s), ir.Site{}, limit)
	r.result.Faults, r.result.Steps = r.confirmed(), r.steps
	return budget
}

// takesObjects reports whether the search starts with pointers to what it knows nothing about.
func (r *run) takesObjects() bool {
	f := r.prog.Symbols[r.start].Func
	for i, p := range f.Params {
		if f.Instrs[i+1].Flags&ir.Pointer != 0 && p.Text == 0 && p.Shape.Kind == 0 && !p.Output {
			return true
		}
	}
	return false
}

func (r *run) reset(s *Search, start ir.Sym) {
	if r.Search == nil {
		r.interned, r.literalOf, r.texts = map[symbolKey]term{}, map[string]term{}, map[term]*inputText{}
		r.sizes, r.unsettled = map[value]value{}, map[ir.Sym]bool{}
		r.opened, r.proven = map[term]ir.Site{}, map[uint64]bool{}
		r.harmless, r.noted = map[visitKey][]*choice{}, map[ir.Site]bool{}
	}
	if len(r.interned) > 1<<12 { // clearing costs as much as the largest run before
		r.interned = map[symbolKey]term{}
	}
	clear(r.interned)
	clear(r.literalOf)
	clear(r.texts)
	clear(r.opened)
	clear(r.proven)
	clear(r.sizes)
	r.argc, r.argv = value{}, value{}
	clear(r.harmless)
	clear(r.noted)
	clear(r.unsettled)
	clear(r.states)
	r.Search, r.start, r.root, r.isMain = s, start, 0, false
	r.taint, r.decodedAt, r.horizon, r.look, r.reach = 0, 0, 0, look{}, nil
	r.gaveUp, r.isClipped, r.hasFreeRounds = false, false, false
	r.steps, r.clock, r.inputs, r.objects, r.bounds = 0, 0, 0, 0, 0
	r.symbols, r.events = append(r.symbols[:0], symbol{}), append(r.events[:0], event{})
	r.bundles, r.literals, r.ranks, r.allTexts = nil, nil, nil, nil
	r.states, r.suspected, r.result = r.states[:0], nil, Result{}
}

func (r *run) tick() int32 {
	r.clock++
	return r.clock
}

// doubt records that a candidate was reached with a pointer that may be null.
func (r *run) doubt(site ir.Site) {
	if !r.noted[site] && !r.muted && !r.isRecovered() {
		r.noted[site], r.result.Doubted = true, append(r.result.Doubted, site)
	}
}

func (r *run) noteSkipped(fn ir.Sym) {
	if site := (ir.Site{Func: fn}); r.candidates.Below(fn) && !r.noted[site] && !r.muted {
		r.noted[site], r.result.Skipped = true, append(r.result.Skipped, fn)
	}
}
