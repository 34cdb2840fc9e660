package llvm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A linker gives the entities of all modules their symbols.
type linker struct {
	prog     *ir.Program
	byName   map[scopedName]ir.Sym
	strength []strength // of the best definition of each symbol so far
	aliases  map[ir.Sym]ir.Const
	inits    []initialiser

	unions  map[[2]*ir.Membership]*ir.Membership
	used    []ir.Sym // by the sources that are no dependencies
	prunes  bool
	covered []ir.Sym
}

type scopedName struct {
	name  string
	scope int
}

const initialisersName = "llvm.global_ctors"

type initialiser struct {
	priority int64
	sym      ir.Sym
}

func newLinker() *linker {
	k := &linker{prog: ir.NewProgram(), byName: map[scopedName]ir.Sym{}, aliases: map[ir.Sym]ir.Const{}, unions: map[[2]*ir.Membership]*ir.Membership{}}
	k.strength = make([]strength, len(k.prog.Symbols))
	// Every spelling of these intrinsics is lowered to a call of one of these.
	for _, name := range []string{"llvm.memcpy", "llvm.memset"} {
		sym := k.newSymbol(name, false)
		k.byName[scopedName{name, 0}], k.prog.Symbols[sym].Func = sym, &ir.Func{NoUnwind: true}
	}
	return k
}

func (k *linker) newSymbol(name string, exported bool) ir.Sym {
	k.prog.Symbols = append(k.prog.Symbols, ir.Symbol{Name: name, Exported: exported})
	k.strength = append(k.strength, 0)
	return ir.Sym(len(k.prog.Symbols) - 1)
}

// claim numbers a module's entities, and decides which of them it must lower. A second strong
// definition of a name, such as a second main, stays private to its module.
func (k *linker) claim(m *module, source *Source) {
	standIn := source.StandIn
	if k.prunes = k.prunes || source.IsDependency; !standIn {
		k.prog.Target = m.target
	} else if k.prog.PointerBits != m.target.PointerBits {
		return
	}
	m.memcpy, m.memset = k.byName[scopedName{"llvm.memcpy", 0}], k.byName[scopedName{"llvm.memset", 0}]
	for i := range m.entities {
		e := &m.entities[i]
		scope := source.Scopes[e.name]
		sym, known := k.byName[scopedName{e.name, scope}]
		if standIn && !e.local && e.strength != declared && k.strength[sym] != declared {
			continue
		}
		if e.local || !known || e.strength == strong && k.strength[sym] == strong {
			name := unescape(e.name)
			if sym = k.newSymbol(name, !e.local); !e.local && !known {
				if name != e.name {
					name = strings.Clone(e.name)
				}
				k.byName[scopedName{name, scope}] = sym
			}
		}
		if e.strength != declared {
			k.admit(sym, source.Membership)
			if source.IsCovered && e.name != "main" { // a framework's main runs the tests
				k.covered = append(k.covered, sym)
			}
		}
		if !source.IsDependency {
			k.used = append(k.used, sym)
		}
		if e.sym, e.wins = sym, e.strength > k.strength[sym]; e.wins {
			k.strength[sym] = e.strength
		}
	}
}

// admit notes that some programs have a definition of a symbol.
func (k *linker) admit(sym ir.Sym, programs *ir.Membership) {
	s := &k.prog.Symbols[sym]
	if pair := [2]*ir.Membership{s.Membership, programs}; k.strength[sym] <= declared || s.Membership == programs {
		s.Membership = programs
	} else if s.Membership = k.unions[pair]; s.Membership == nil {
		s.Membership = pair[0].Union(programs)
		k.unions[pair] = s.Membership
	}
}

// A unit is what is left of a module once it has been lowered.
type unit struct {
	ir.Unit
	definitions []entity
	unread      map[string]int
	pointerBits uint8
}

func (m *module) unit() unit {
	u := unit{Unit: m.describe(), unread: m.unread, pointerBits: uint8(m.pointer.bits)}
	for _, e := range m.entities {
		if e.wins {
			e.name = "" // it would keep the whole text alive
			u.definitions = append(u.definitions, e)
		}
	}
	return u
}

// install puts a unit's definitions into the program, over any weaker ones.
func (k *linker) install(u unit, source *Source) {
	k.prog.Units = append(k.prog.Units, u.Unit)
	for name, n := range u.unread {
		k.prog.Unread[name] += n
	}
	for _, e := range u.definitions {
		s := &k.prog.Symbols[e.sym]
		s.Func, s.Var = e.fn, e.v
		delete(k.aliases, e.sym)
		switch {
		case slices.Contains(source.Unknown, s.Name):
			forgetDefinition(s)
		case e.kind == aliasEntity:
			k.aliases[e.sym] = e.target
		case s.Name == initialisersName && e.v != nil:
			k.addInitialisers(e.v)
			e.v.Links = nil
		case e.initPriority != 0:
			for _, link := range e.v.Links {
				k.inits = append(k.inits, initialiser{e.initPriority, link.To.Sym})
			}
		case s.Name == "main" && e.fn != nil && len(e.fn.Blocks) > 0:
			k.prog.Main = append(k.prog.Main, e.sym)
		}
	}
}

// forgetDefinition leaves of a symbol only what a declaration says.
func forgetDefinition(s *ir.Symbol) {
	if s.Var != nil {
		s.Var = &ir.Var{Size: s.Var.Size, Class: s.Var.Class}
	} else if f := s.Func; f != nil {
		s.Func = &ir.Func{Params: f.Params, Variadic: f.Variadic, Lenient: f.Lenient}
	} else {
		s.Func = &ir.Func{}
	}
}

// addInitialisers reads an array of {priority, function, data}.
func (k *linker) addInitialisers(v *ir.Var) {
	word := k.prog.WordSize()
	for off := int64(0); off < v.Size && off < 3*word*int64(len(v.Links)); off += 3 * word {
		if fn := v.Read(off+word, word, k.prog.Target); fn.IsAddress() {
			k.inits = append(k.inits, initialiser{v.Read(off, 4, k.prog.Target).Off, fn.Sym})
		}
	}
}

// finish replaces each alias by what it names.
func (k *linker) finish() *ir.Program {
	p := k.prog
	isAlias := make([]bool, len(p.Symbols))
	for sym := range k.aliases {
		isAlias[sym] = true
	}
	resolve := func(c *ir.Const) {
		for hops := 0; isAlias[c.Sym]; hops++ {
			target := k.aliases[c.Sym]
			if hops > maxNesting || !target.IsAddress() {
				*c = unknown
				return
			}
			*c = ir.Const{Sym: target.Sym, Field: target.Field + c.Field, Off: target.Off + c.Off}
		}
	}
	for _, s := range p.Symbols {
		if s.Func != nil {
			for i := range s.Func.Consts {
				resolve(&s.Func.Consts[i])
			}
		} else if s.Var != nil {
			for i := range s.Var.Links {
				resolve(&s.Var.Links[i].To)
			}
		}
	}
	slices.SortStableFunc(k.inits, func(a, b initialiser) int { return cmp.Compare(a.priority, b.priority) })
	for _, init := range k.inits {
		if f := p.Symbols[init.sym].Func; f != nil && len(f.Blocks) > 0 {
			p.Inits = append(p.Inits, init.sym)
		}
	}
	for _, sym := range k.covered {
		if f := p.Symbols[sym].Func; f != nil {
			f.IsCovered = true
		}
	}
	if k.prunes {
		for _, sym := range k.used {
			c := ir.Const{Sym: sym}
			if resolve(&c); c.Sym != sym {
				k.used = append(k.used, c.Sym)
			}
		}
		p.Prune(k.used)
	}
	return p
}
