package llvm

import (
	"slices"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A module is one file while it is being read.
type module struct {
	cursor
	layout    dataLayout
	target    ir.Target
	optimised bool
	linked    bool // it is the output of llvm-link
	isCxx     bool

	void, pointer *typ
	numbers       [2][129]typ
	aggregates    map[string]*typ // by their text
	named         map[string]*typ

	entities []entity
	byName   map[string]int // index into entities
	groups   map[int64]attributes
	debug    debugInfo

	memcpy, memset ir.Sym
	unread         map[string]int
	checksums      []ir.Checksum
}

// An entity is a function, a variable or an alias that a module declares or defines.
type entity struct {
	name         string
	kind         entityKind
	strength     strength
	local        bool  // other modules cannot name it
	isState      bool  // it is a variable, and not constant
	isHidden     bool  // other shared libraries cannot name it
	initPriority int64 // if it lists functions that run before main
	mayLack      bool  // it is declared weakly, so nothing need define it
	at           int   // where its text goes on: after "define", "declare" or "="
	sym          ir.Sym
	wins         bool // no module before this one has as strong a definition

	fn     *ir.Func
	v      *ir.Var
	target ir.Const
}

type entityKind uint8

const (
	functionEntity entityKind = iota
	variableEntity
	aliasEntity
)

// strength ranks the definitions of one name, as a linker does.
type strength uint8

const (
	declared strength = iota + 1
	borrowed          // available_externally: a copy of a definition that lives elsewhere
	weak
	strong
)

// index finds where everything in the text is, parsing as little as it can.
func index(path, text string) *module {
	m := &module{
		cursor: cursor{path: path, text: text}, void: &typ{}, optimised: true,
		named: map[string]*typ{}, aggregates: map[string]*typ{},
		byName: map[string]int{}, groups: map[int64]attributes{}, unread: map[string]int{},
	}
	m.setLayout("", 0)
	if m.space() == 0 && m.at == len(text) {
		if !strings.Contains(text, "\n") && strings.Contains(text, "\r") {
			m.failAt(0, "the lines end in CR alone, so a comment never ends; save the file with LF or CRLF")
		}
		m.failAt(0, "the file holds no LLVM IR: it is empty, or only comments")
	}
	for m.space(); m.at < len(text); m.space() {
		m.indexEntry()
	}
	m.checkEnd()
	if !slices.ContainsFunc(m.entities, func(e entity) bool { return e.kind == functionEntity && e.strength != declared }) {
		m.optimised = false // only a function could say otherwise, and tables are read through their types
	}
	return m
}

func (m *module) indexEntry() {
	start := m.at
	switch m.text[start] {
	case '!':
		m.indexMetadata()
	case '@':
		e := entity{name: m.name('@'), kind: variableEntity}
		m.expect('=')
		e.at = m.at
		m.linkage(&e)
		m.add(e, start)
		m.skipDefinition()
	case '%':
		name := m.name('%')
		m.expect('=')
		m.expectKeyword("type")
		m.named[name] = &typ{name: name, bodyAt: m.at}
		m.skipDefinition()
	case '$':
		m.name('$')
		m.expect('=')
		m.skipLine()
	case '^': // a ThinLTO summary
		m.skipLine()
	default:
		m.indexKeyword(start)
	}
}

func (m *module) indexKeyword(start int) {
	switch w := m.word(); w {
	case "define", "declare":
		e := entity{kind: functionEntity, at: m.at}
		m.linkage(&e)
		for m.space() != '@' {
			m.skipToken()
		}
		e.name = m.name('@')
		if w == "declare" {
			e.strength = declared
			m.skipDefinition()
		} else {
			m.skipBody(start)
		}
		m.add(e, start)
	case "attributes":
		m.expect('#')
		id := m.number()
		m.expect('=')
		m.expect('{')
		var a attributes
		for !m.accept('}') {
			m.functionAttribute(&a)
		}
		m.groups[id], m.optimised = a, m.optimised && !a.has(optNone)
	case "target":
		if m.keyword("datalayout") {
			m.expect('=')
			m.setLayout(m.quoted(), start)
		}
		m.skipLine()
	case "source_filename", "module", "uselistorder", "uselistorder_bb", "deplibs":
		m.skipLine()
		m.linked = m.linked || strings.Contains(m.text[start:m.at], `"llvm-link"`)
	default:
		head := m.text[start:min(start+512, len(m.text))]
		if strings.Contains(head, "\x00") {
			m.failAt(start, "this is binary data, not LLVM IR")
		}
		m.failAt(start, "this is not LLVM IR: expected a function, a global or metadata, found %s", excerpt(head))
	}
}

// linkage reads the keywords before an entity's type.
func (m *module) linkage(e *entity) {
	e.strength = strong
	for {
		switch w := m.peekWord(); w {
		case "private", "internal", "appending":
			e.local = true
		case "external", "extern_weak":
			if e.mayLack = w == "extern_weak"; e.kind == variableEntity {
				e.strength = declared
			}
		case "hidden":
			e.isHidden = true
		case "available_externally":
			e.strength = borrowed
		case "linkonce", "linkonce_odr", "weak", "weak_odr", "common":
			e.strength = weak
		case "alias", "ifunc":
			e.kind, e.strength = aliasEntity, max(e.strength, weak)
			return
		case "global", "constant", "":
			e.isState = w == "global"
			return
		default:
			if e.kind == functionEntity {
				return
			}
		}
		m.word()
		m.skipArguments()
	}
}

func (m *module) add(e entity, at int) {
	if _, taken := m.byName[e.name]; taken {
		m.failAt(at, "%s is declared twice", excerpt("@"+e.name))
	}
	m.byName[e.name], m.isCxx = len(m.entities), m.isCxx || strings.HasPrefix(e.name, "_Z")
	m.entities = append(m.entities, e)
}

// skipDefinition skips a line, and those after it that continue it. A compiler writes one line;
// people break theirs after a comma or an opening bracket.
func (m *module) skipDefinition() {
	start := m.at
	m.skipLine()
	line := strings.TrimRight(m.text[start:m.at], " \t\r\n")
	if m.at < len(m.text) && (line == "" || !strings.Contains("{[(<,", line[len(line)-1:])) {
		return
	}
	for m.at = start; m.blanks() != '\n'; {
		m.skipToken()
	}
}

// skipBody moves past a function's closing brace, which starts a line or ends the heading's.
func (m *module) skipBody(start int) {
	heading := m.at
	m.skipLine()
	if strings.HasSuffix(strings.TrimRight(m.text[heading:m.at], " \t\r\n"), "}") {
		return
	}
	for m.at < len(m.text) {
		switch m.blanks() {
		case '}':
			m.at++
			return
		case 'd':
			if m.keyword("define") {
				m.failAt(start, "this function has no closing brace")
			}
		}
		m.skipLine()
	}
	m.failAt(len(m.text), "the file ends inside a function; it may be truncated")
}

// symbol parses the name of a function or a global variable.
func (m *module) symbol() ir.Sym { return m.entity().sym }

func (m *module) entity() *entity {
	m.space()
	at := m.at
	name := m.name('@')
	i, ok := m.byName[name]
	if !ok {
		m.failAt(at, "%s is used but never declared; the file may be truncated", excerpt("@"+name))
	}
	return &m.entities[i]
}

// lower parses the entities that won at linking.
func (m *module) lower(b *ir.Builder) {
	l := lowerer{module: m, b: b, locals: map[string]*local{}, variables: map[ir.Value]int64{}}
	for i := range m.entities {
		switch e := &m.entities[i]; {
		case !e.wins:
		case e.kind == functionEntity:
			e.fn = l.function(e)
		case e.kind == variableEntity:
			e.v = l.global(e)
		default:
			e.target = m.aliasTarget(e)
		}
	}
}
