package llvm

import (
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// debugInfo is the index of a module's metadata, and what has been parsed of it.
type debugInfo struct {
	nodes        []int32 // where each numbered node's text starts; 0 if it has none
	lists        []int   // where each named list's text starts
	unitsAt      int     // where that of the compile units does; 0 if there is none
	last         int     // where the last node's text starts
	places       []placeMemo
	scopes       map[int64]*ir.Scope
	files        map[int64]sourceFile
	types        map[int64]sourceType
	elementSizes map[string]int64
	fields       map[int64][]ir.Field

	members  map[pointee]pointee
	entities map[ir.Sym]int // where the text of each is; nil until it is needed

	lifted       *ir.Scope // for positions in the IR itself
	lineAt, line int       // an offset and its line, from 0, to count on from
}

type placeMemo struct {
	function int32
	pos      ir.Pos
}

func (m *module) indexMetadata() {
	d, start := &m.debug, m.at
	m.at++
	if !isDigit(m.byteAt(m.at)) {
		for m.space() != '=' {
			m.skipToken()
		}
		if d.lists = append(d.lists, m.at); strings.TrimSpace(m.text[start:m.at]) == "!llvm.dbg.cu" {
			d.unitsAt = m.at
		}
		m.skipDefinition()
		return
	}
	id := m.number()
	if id > int64(len(m.text))+1<<16 {
		m.failAt(start, "the metadata number !%d is too large for a file of this size", id)
	}
	m.expect('=')
	if grow := int(id) + 1 - len(d.nodes); grow > 0 {
		d.nodes = append(d.nodes, make([]int32, grow)...)
	}
	d.nodes[id], d.last = int32(m.at), m.at
	m.skipLine()
}

// checkEnd looks for signs that the file was cut short, as no syntax marks the end of a module.
func (m *module) checkEnd() {
	d := &m.debug
	if d.last != 0 {
		for m.at = d.last; m.space() != '(' && m.space() != '{'; {
			m.skipToken()
		}
		m.skipGroup()
	}
	for _, at := range d.lists {
		for m.at = at; m.blanks() != '\n'; {
			if m.at++; m.text[m.at-1] == '!' && isDigit(m.byteAt(m.at)) {
				m.node(m.number())
			}
		}
	}
	d.fields, d.elementSizes = map[int64][]ir.Field{}, map[string]int64{}
	d.scopes, d.files, d.types = map[int64]*ir.Scope{}, map[int64]sourceFile{}, map[int64]sourceType{}
	d.places, d.members = make([]placeMemo, len(d.nodes)), map[pointee]pointee{}
	d.lifted = &ir.Scope{File: m.path, Lifted: true}
}

// node returns the text of a metadata node, such as `!DIFile(filename: "a.c")`.
func (m *module) node(id int64) node {
	if id < 0 {
		return ""
	}
	if id >= int64(len(m.debug.nodes)) || m.debug.nodes[id] == 0 {
		m.failAt(m.at, "the metadata !%d is used but never defined; the file may be truncated", id)
	}
	text, _, _ := strings.Cut(m.text[m.debug.nodes[id]:], "\n")
	return node(text)
}

// A node is the text of a metadata node.
type node string

// field returns the text from the value of a field on, or "". key includes the colon.
func (n node) field(key string) string {
	text := string(n)
	for from := 0; ; {
		i := strings.Index(text[from:], key)
		if i < 0 {
			return ""
		}
		at := from + i
		from = at + len(key)
		if at > 0 && !wordByte[text[at-1]] && strings.Count(text[:at], `"`)%2 == 0 {
			return strings.TrimLeft(text[from:], " ")
		}
	}
}

func (n node) number(key string) int64 {
	text, negative := strings.CutPrefix(n.field(key), "-")
	value, _ := leadingNumber(text)
	if negative {
		return -value
	}
	return value
}

// ref returns the node that a field names, or -1.
func (n node) ref(key string) int64 { return leadingRef(n.field(key)) }

func leadingRef(text string) int64 {
	if id, size := leadingNumber(strings.TrimPrefix(text, "!")); size > 0 && size < 18 && text[0] == '!' {
		return id
	}
	return -1
}

func (n node) text(key string) string {
	text, _ := strings.CutPrefix(n.field(key), `"`)
	text, _, _ = strings.Cut(text, `"`)
	return unescape(text)
}

func (n node) word(key string) string {
	c := cursor{text: n.field(key)}
	return c.word()
}

// position returns the place of a DILocation in the function being built.
func (l *lowerer) position(id int64) ir.Pos {
	if id < int64(len(l.debug.places)) && l.debug.places[id].function == l.serial {
		return l.debug.places[id].pos
	}
	n := l.node(id)
	place := ir.Place{Line: int32(n.number("line:")), Col: int32(n.number("column:")), Scope: l.scope(n.ref("scope:"))}
	if caller := n.ref("inlinedAt:"); caller >= 0 {
		l.nest()
		place.InlinedAt = l.position(caller)
		l.depth--
		place.Block = l.b.Func().Places[place.InlinedAt].Block
	} else {
		place.Block = l.lexicalBlock(n.ref("scope:"))
	}
	pos := l.b.Place(place)
	l.debug.places[id] = placeMemo{l.serial, pos}
	return pos
}

// liftedPlace returns the place of an offset in the IR's own text.
func (m *module) liftedPlace(at int) ir.Place {
	d := &m.debug
	if at < d.lineAt {
		d.lineAt, d.line = 0, 0
	}
	d.line += strings.Count(m.text[d.lineAt:at], "\n")
	d.lineAt = at
	return ir.Place{Scope: d.lifted, Line: int32(d.line + 1)}
}

// scope returns the function and the file of a DISubprogram, or of a block inside one.
func (m *module) scope(id int64) *ir.Scope {
	if id < 0 {
		return m.debug.lifted
	}
	if s := m.debug.scopes[id]; s != nil {
		return s
	}
	n := m.node(id)
	file := m.file(n.ref("file:"))
	var s *ir.Scope
	if kind, _, _ := strings.Cut(string(n), "("); strings.Contains(kind, "DILexicalBlock") {
		m.nest()
		s = m.scope(n.ref("scope:"))
		m.depth--
		if file.path != "" && file.path != s.File {
			s = &ir.Scope{File: file.path, Func: s.Func, Library: file.isSystem}
		}
	} else {
		s = &ir.Scope{File: file.path, Func: n.text("name:"), Library: file.isSystem}
	}
	m.debug.scopes[id] = s
	return s
}

// variablePlace returns where a DIGlobalVariableExpression says that its variable is defined.
func (m *module) variablePlace(id int64) ir.Place {
	n := m.node(m.node(id).ref("var:"))
	file := m.file(n.ref("file:"))
	if file.path == "" {
		return ir.Place{}
	}
	return ir.Place{Scope: &ir.Scope{File: file.path, Library: file.isSystem}, Line: int32(n.number("line:"))}
}
