package symex

import (
	"slices"

	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A Run executes one function after another, reusing its memory.
type Run struct {
	*Engine
	Hooks Hooks

	Start         ir.Sym
	IsMain        bool
	IsEntry       bool   // its arguments are input
	root          ir.Sym // Start, if the program can be entered there; otherwise 0
	muted         bool   // faults are not this run's to report
	isSummarising bool
	keepsCases    bool // branches on the caller's state are kept apart

	hasHandedOn bool // something has escaped
	hasUnknown  bool // some value has the bit unknownResult

	Steps      int
	lastStep   int
	gaveUp     bool
	confirming int // steps spent on latent faults

	reach      *Reach     // that is being filled in, if any
	partition  *partition // whose states are running; nil for those that cover all paths
	partitions partitions

	DecodedAt int32 // when data was first decoded
	Clock     int32 // orders events, choices and writes
	Frame     *Frame
	Depth     int32

	Thread      *thread // that is running, if the run has started it
	threadDepth int32   // of its first frame

	Symbols      []Symbol
	bundles      [][]Cell
	Interned     map[SymbolKey]Term
	LiteralBytes [][]byte
	literalOf    map[string]Term
	Ranks        ranking
	allTexts     []*inputText
	Texts        map[Term]*inputText
	taint        uint64          // the inputs that the opaque values that are being made may depend on
	proven       map[uint64]bool // by the hash of a group of assumptions
	inputCount   int
	objectCount  int32 // indexes handed out in State.objects
	boundCount   int32 // and in State.ranges
	Records      []Record
	states       []*State // all that may be alive
	aliases      aliasCache
	sets         rangeCache

	args     []Value                     // of the starting function
	after    map[ir.Value][]func(*State) // what to do when the starting function has run an instruction
	faults   []recordedFault
	harmless map[visitKey][]*choice
	noted    map[note]bool // what is in the result
	result   Result
	spare    []*Frame
	moved    []Value
	joined   []Cell
}

// A Result is what the run from one function found.
type Result struct {
	Faults       []Fault           // each with what its path has assumed
	Doubted      []ir.Site         // candidates that were reached with a pointer that may be null
	Unsettled    []ir.Sym          // functions in or below which an opaque branch was met
	Succeeded    []ir.Site         // casts that were seen to succeed
	Skipped      []ir.Sym          // functions that were not followed, and have candidates below them
	SkippedCalls []*encode.Dynamic // calls with many targets that were stepped over
	Cut          []ir.Sym          // functions in which some path was not followed
	Steps        int
	IsCutShort   bool // precision was lost for want of steps
}

// From executes a function that has a body, from its start.
func (r *Run) From(start ir.Sym) Result {
	r.reset(start)
	s, budget := r.newState(), r.budgets.Inner
	if fn := r.Facts.Function(start); fn.Root && !slices.Contains(r.Prog.Inits, start) {
		r.root, r.IsMain = start, slices.Contains(r.Prog.Main, start)
		switch budget = r.budgets.Entry; {
		case r.IsMain:
			budget = r.budgets.Main
		case r.takesObjects():
			budget = r.budgets.Root
		}
		s = r.initialise(s, budget/4)
	}
	r.lastStep += r.Steps
	r.partitions.fund(budget)
	r.enter(s, start, r.arguments(s), ir.Site{}, r.Steps+budget)
	r.result.Faults, r.result.Steps = r.finishFaults(), r.Steps+r.partitions.spent
	return r.result
}

// takesObjects reports whether the run starts with pointers to what it knows nothing about.
func (r *Run) takesObjects() bool {
	f := r.Prog.Symbols[r.Start].Func
	for i, p := range f.Params {
		if f.Instrs[i+1].Flags&ir.Pointer != 0 && p.Text == 0 && p.Shape.Kind == 0 && !p.Output {
			return true
		}
	}
	return false
}

func (r *Run) reset(start ir.Sym) {
	if len(r.Interned) > 1<<12 { // clearing costs as much as the largest run before
		r.Interned = map[SymbolKey]Term{}
	}
	clear(r.Interned)
	clear(r.literalOf)
	clear(r.Texts)
	clear(r.proven)
	clear(r.harmless)
	clear(r.noted)
	clear(r.states)
	r.Start, r.root, r.IsMain, r.IsEntry, r.muted, r.isSummarising, r.hasHandedOn = start, 0, false, false, false, false, false
	r.keepsCases, r.hasUnknown, r.after, r.args = false, false, nil, nil
	r.lastStep = max(r.budgets.Main, r.budgets.Entry, r.budgets.Root, r.budgets.Inner) + overrun
	r.taint, r.DecodedAt, r.reach, r.gaveUp, r.partitions = 0, 0, nil, false, partitions{}
	r.Steps, r.Clock, r.inputCount, r.objectCount, r.boundCount, r.confirming = 0, 0, 0, 0, 0, 0
	r.Symbols, r.Records = append(r.Symbols[:0], Symbol{}), append(r.Records[:0], Record{})
	r.bundles, r.LiteralBytes, r.Ranks, r.allTexts = nil, nil, nil, nil
	r.states, r.faults, r.result = r.states[:0], nil, Result{}
	for _, reset := range r.Hooks.Reset {
		reset()
	}
}

// Tick returns a time after all that has happened.
func (r *Run) Tick() int32 {
	r.Clock++
	return r.Clock
}

// Site returns the instruction that is running.
func (r *Run) Site() ir.Site { return ir.Site{Func: r.Frame.Sym, Index: r.Frame.At} }

// Instr is like Site.
func (r *Run) Instr() *ir.Instr { return &r.Frame.Func.Instrs[r.Frame.At] }

// Outermost returns the frame of the starting function.
func (r *Run) Outermost() *Frame {
	fr := r.Frame
	for fr.Caller != nil {
		fr = fr.Caller
	}
	return fr
}
