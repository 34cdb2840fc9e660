package graphfile

import (
	"slices"

	"github.com/pegaa/pegaa/solver"
)

// A dotParser reads a directed graph in the DOT language. It is our own because
// errors about edges need their lines, which gonum's syntax tree does not keep.
//
// The first fault is kept in the lexer and ends the input, so every loop stops.
type dotParser struct {
	*builder
	dotLexer
	token     token
	depth     int
	mentioned []solver.Vertex // since the start of the outermost open statement
}

// edgeStyle has the attributes that can hold an edge's label.
type edgeStyle struct{ label, color []byte }

func (s edgeStyle) text() []byte {
	if len(s.label) > 0 {
		return s.label
	}
	return s.color
}

func parseDOT(text []byte, b *builder) error {
	p := &dotParser{builder: b, dotLexer: dotLexer{rest: text, line: 1}}
	p.advance()
	if p.token.is("{") || p.token.is("[") {
		return errorAt(1, "a comment comes before what looks like JSON, which allows none")
	}
	p.accept("strict")
	if p.token.is("graph") {
		return errorAt(p.token.line, "the graph is undirected; write digraph, and -> for edges")
	}
	p.expect("digraph")
	if p.token.isID() {
		p.advance()
	}
	p.block(edgeStyle{})
	if p.token.kind != tokenEnd {
		p.unexpected("the end of the file after the graph")
	}
	return p.err
}

func (p *dotParser) advance() { p.token = p.next() }

func (p *dotParser) accept(text string) bool {
	ok := p.token.is(text)
	if ok {
		p.advance()
	}
	return ok
}

func (p *dotParser) expect(text string) {
	if !p.accept(text) {
		p.unexpected(`"` + text + `"`)
	}
}

func (p *dotParser) unexpected(want string) {
	found := "the end of the file"
	if p.token.kind != tokenEnd {
		found = quote(p.token.text)
	}
	p.check(errorAt(p.token.line, "invalid DOT: found %s, want %s", found, want))
}

func (p *dotParser) check(err error) {
	if err != nil {
		p.stop(err)
		p.advance()
	}
}

func (p *dotParser) id() token {
	t := p.token
	if !t.isID() {
		p.unexpected("a name; one with symbols such as * or & needs double quotes")
	}
	p.advance()
	return t
}

// block reads statements in braces. Changes to the style last until its end.
func (p *dotParser) block(style edgeStyle) {
	if p.depth++; p.depth > maxNesting+1 {
		p.check(errorAt(p.token.line, "subgraphs are nested more than %d deep", maxNesting))
	}
	p.expect("{")
	for p.token.kind != tokenEnd && !p.token.is("}") {
		if p.depth == 1 {
			p.mentioned = p.mentioned[:0]
		}
		switch {
		case p.accept(";"):
		case p.accept("edge"):
			style = p.attributes(style)
		case p.accept("node"), p.accept("graph"):
			p.attributes(style)
		default:
			p.statement(style)
		}
	}
	p.expect("}")
	p.depth--
}

// statement reads nodes, a subgraph, a chain of edges or an attribute of the graph.
func (p *dotParser) statement(style edgeStyle) {
	if p.token.isID() && p.followedBy("=") {
		p.advance()
		p.advance()
		p.id()
		return
	}
	ends, lines := [][]solver.Vertex{p.operand(style)}, []int(nil)
	for p.token.is("->") {
		lines = append(lines, p.token.line)
		p.advance()
		ends = append(ends, p.operand(style))
	}
	if p.token.is("--") {
		p.unexpected(`"->", since edges have a direction`)
	}
	label := p.attributes(style).text()
	for i, line := range lines {
		p.connect(ends[i], ends[i+1], label, line)
	}
}

func (p *dotParser) followedBy(symbol string) bool {
	p.skipSpace()
	return p.startsWith(symbol)
}

func (p *dotParser) connect(sources, targets []solver.Vertex, label []byte, line int) {
	sources = slices.Compact(slices.Sorted(slices.Values(sources)))
	targets = slices.Compact(slices.Sorted(slices.Values(targets)))
	p.check(p.roomFor(int64(len(sources))*int64(len(targets)), line))
	for _, from := range sources {
		for _, to := range targets {
			if p.err != nil {
				return
			}
			p.check(p.edge(from, to, label, line))
		}
	}
}

// operand reads a subgraph or a list of nodes, and returns its vertices.
func (p *dotParser) operand(style edgeStyle) []solver.Vertex {
	first := len(p.mentioned)
	if p.accept("subgraph") {
		if p.token.isID() {
			p.advance()
		}
		p.block(style)
	} else if p.token.is("{") {
		p.block(style)
	} else {
		for p.node(); p.accept(","); {
			p.node()
		}
	}
	return p.mentioned[first:]
}

func (p *dotParser) node() {
	name := p.id()
	v, err := p.vertex(name.text, name.line)
	p.check(err)
	p.mentioned = append(p.mentioned, v)
	for p.accept(":") { // a port only places the edge in a drawing
		p.id()
	}
}

// attributes reads any lists in square brackets, and applies them to style.
func (p *dotParser) attributes(style edgeStyle) edgeStyle {
	for p.accept("[") {
		for p.token.kind != tokenEnd && !p.token.is("]") {
			key := p.id()
			p.expect("=")
			switch value := p.id(); string(key.text) {
			case "label":
				style.label = value.text
			case "color":
				style.color = value.text
			}
			if !p.accept(",") {
				p.accept(";")
			}
		}
		p.expect("]")
	}
	return style
}
