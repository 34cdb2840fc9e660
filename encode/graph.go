package encode

import (
	"bufio"
	"fmt"
	"io"

	"github.com/pegaa/pegaa/frontend/ir"
	"github.com/pegaa/pegaa/solver/origins"
)

// A graph is the engine, and can keep what it is told, to write that out.
type graph struct {
	*origins.Engine
	keep  bool
	edges []edge
}

type edge struct {
	kind     edgeKind
	from, to node // from is the location of a holdEdge
}

type edgeKind uint8

const (
	holdEdge edgeKind = iota
	assignEdge
	loadEdge
	storeEdge
)

func (g *graph) note(kind edgeKind, from, to node) {
	if g.keep {
		g.edges = append(g.edges, edge{kind, from, to})
	}
}

func (g *graph) Hold(n node, o location) {
	g.note(holdEdge, node(o), n)
	g.Engine.Hold(n, o)
}

func (g *graph) Assign(from, to node) {
	g.note(assignEdge, from, to)
	g.Engine.Assign(from, to)
}

func (g *graph) Load(pointer, to node) {
	g.note(loadEdge, pointer, to)
	g.Engine.Load(pointer, to)
}

func (g *graph) Store(from, pointer node) {
	g.note(storeEdge, from, pointer)
	g.Engine.Store(from, pointer)
}

// WritePlain writes the program's graph, with its calls and casts resolved, in the plain form that
// has only a and d edges: fields are their objects, and null and dynamic types are left out. The
// facts must have been solved with Options.KeepGraph.
func (f *Facts) WritePlain(w io.Writer) error {
	p := graphWriter{Facts: f, out: bufio.NewWriter(w), names: map[node]string{}, written: map[[2]string]bool{}}
	p.nameNodes()
	for _, e := range f.engine.edges {
		switch {
		case e.kind == holdEdge:
			if object := p.objectName(location(e.from)); object != "" {
				p.assign(p.variable(object, "&"), p.value(e.to))
			}
		case p.isType(e.from) || p.isType(e.to):
		case e.kind == assignEdge:
			p.assign(p.value(e.from), p.value(e.to))
		case e.kind == loadEdge:
			p.assign(p.target(e.from), p.value(e.to))
		default:
			p.assign(p.value(e.from), p.target(e.to))
		}
	}
	return p.out.Flush()
}

type graphWriter struct {
	*Facts
	out     *bufio.Writer
	names   map[node]string
	written map[[2]string]bool
}

func (p *graphWriter) nameNodes() {
	for o, info := range p.locations {
		if info.object != 0 {
			p.names[p.engine.Cell(location(o))] = p.objectName(location(o))
		}
	}
	for sym, fn := range p.funcs {
		for v := 0; fn != nil && v < len(fn.valueNodes); v++ {
			if _, named := p.names[fn.valueNodes[v]]; !named {
				p.names[fn.valueNodes[v]] = fmt.Sprintf("%s:%d", p.symbolName(ir.Sym(sym)), v)
			}
		}
	}
}

// symbolName is unique, since units may give their own symbols the same names.
func (p *graphWriter) symbolName(sym ir.Sym) string {
	name := []byte(p.prog.Symbols[sym].Name)
	for i, b := range name {
		if b <= ' ' || b > '~' || b == ',' || b == '"' || b == '#' {
			name[i] = '_'
		}
	}
	return fmt.Sprintf("%s.%d", name, sym)
}

// objectName returns "" for a location that is no place in memory.
func (p *graphWriter) objectName(o location) string {
	if kind := p.locations[o].kind; kind == shadowLocation || kind == typeLocation {
		return ""
	}
	switch t := p.Facts.target(o); t.Kind {
	case SymbolTarget:
		return "@" + p.symbolName(t.Site.Func)
	case AllocatedTarget:
		return fmt.Sprintf("new:%s:%d", p.symbolName(t.Site.Func), t.Site.Index)
	case OutsideTarget:
		return fmt.Sprint("outside:", p.locations[o].object)
	}
	return ""
}

func (p *graphWriter) isType(n node) bool {
	for o := range p.engine.Origins(p.engine.SetOf(n)) {
		return p.locations[o].kind == shadowLocation || p.locations[o].kind == typeLocation
	}
	return false
}

func (p *graphWriter) edge(from, to, label string) {
	if key := [2]string{from, to + " " + label}; !p.written[key] && from != to {
		p.written[key] = true
		_, _ = p.out.WriteString(from + " " + key[1] + "\n") // Flush returns the error
	}
}

func (p *graphWriter) assign(from, to string) { p.edge(from, to, "a") }

// variable gives a name its address, and returns the name with a prefix.
func (p *graphWriter) variable(name, prefix string) string {
	p.edge("&"+name, name, "d")
	return prefix + name
}

func (p *graphWriter) value(n node) string {
	if p.names[n] == "" {
		p.names[n] = fmt.Sprint("t", n)
	}
	return p.variable(p.names[n], "")
}

// target returns the node *n.
func (p *graphWriter) target(n node) string {
	name := p.value(n)
	p.edge(name, "*"+name, "d")
	return "*" + name
}
