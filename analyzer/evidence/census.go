package evidence

import (
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A Census counts what the program's own code believes of each source, and finds the uses that go against that.
// It may be read concurrently.
type Census struct {
	suspicions map[ir.Sym][]*Suspicion
	slips      map[ir.Site]*Slip // one for each instruction that has any
	overruns   map[ir.Site]*Overrun
	lapses     map[ir.Site]*Lapse
	counts     []Count
	reasons    map[ir.Site]Sign // why the program makes a null there, if that is plain to see
}

// A survey is a census that is being taken.
type survey struct {
	*Census
	Prog  *ir.Program
	Facts *encode.Facts

	beliefs       map[Source]*Belief
	bodies        map[ir.Sym]*body
	derefs        map[ir.Sym][]need // per parameter
	siblings      map[ir.Sym]ir.Sym // for each target of a dynamic call, the one that stands for all
	returns       map[Source]*returned
	stores        map[Source][]ir.Site
	lent          map[Source][]ir.Site
	makers        map[uint32][]maker // by class
	copiers       map[maker]int      // how many fields each copies from another object
	settings      map[Source]*setting
	seenByCallers map[callersKey]habit
	setters       map[Source]map[ir.Sym]bool
	habits        map[context]*habit
	spots         map[spot]ir.Sym // the first function that has each
	touched       map[touchKey]bool
}

// TakeCensus reads the user's functions that are reached. If they are a part of a program that is analysed
// part by part, others is not nil, and has what the parts that they use have found.
func TakeCensus(prog *ir.Program, facts *encode.Facts, others []Count) *Census {
	c := &survey{
		Census: &Census{suspicions: map[ir.Sym][]*Suspicion{}, slips: map[ir.Site]*Slip{}, reasons: map[ir.Site]Sign{}, overruns: map[ir.Site]*Overrun{}, lapses: map[ir.Site]*Lapse{}},
		Prog:   prog, Facts: facts, beliefs: map[Source]*Belief{}, bodies: map[ir.Sym]*body{}, derefs: map[ir.Sym][]need{},
		siblings: map[ir.Sym]ir.Sym{}, returns: map[Source]*returned{}, stores: map[Source][]ir.Site{}, lent: map[Source][]ir.Site{},
		makers: map[uint32][]maker{}, copiers: map[maker]int{}, settings: map[Source]*setting{}, seenByCallers: map[callersKey]habit{},
		setters: map[Source]map[ir.Sym]bool{}, habits: map[context]*habit{}, touched: map[touchKey]bool{}, spots: map[spot]ir.Sym{},
	}
	var own []*body
	for sym := range ir.Sym(len(prog.Symbols)) {
		f := prog.Symbols[sym].Func
		if facts.Function(sym) == nil || f.Library && !prog.Managed || f.Optimised || f.IsTest {
			continue
		}
		// Where a type's fields are one place in the whole program, another package may be what sets them.
		if c.countStores(c.bodyOf(sym)); !f.Library {
			own = append(own, c.bodies[sym])
			c.findSiblings(c.bodies[sym])
		}
	}
	for _, b := range own {
		if c.countTests(b); prog.Managed {
			c.findOverruns(b)
		}
	}
	if !prog.Managed {
		c.findLapses(own)
	}
	var uses []*Slip
	for _, b := range own {
		if c.findReasons(b); !b.isFromMacro() {
			uses = append(uses, c.usesIn(b)...)
		}
	}
	uses = c.countHabits(uses, others != nil)
	if others != nil {
		c.exportCounts()
		c.importCounts(others)
	}
	c.countFields()
	c.suspect(uses)
	return c.Census
}

// In returns the suspicions in a function, in no order.
func (c *Census) In(sym ir.Sym) []*Suspicion { return c.suspicions[sym] }

func (c *survey) modelOf(f *ir.Func, in *ir.Instr) *ir.Model { return modelOf(c.Prog, f, in) }
