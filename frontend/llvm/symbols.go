package llvm

import (
	"context"
	"strings"
	"unique"

	"github.com/pegaa/pegaa/frontend/link"
)

// ReadTable returns what a linker sees of a source.
func ReadTable(ctx context.Context, source Source) (table link.Table, err error) {
	m, err := load(ctx, source)
	if err != nil {
		return table, err
	}
	table.PointerBits = uint8(m.pointer.bits)
	err = catch(func() {
		for i := range m.entities {
			if e := &m.entities[i]; !e.local {
				table.Symbols = append(table.Symbols, m.linkerSymbol(e))
			} else if e.name == initialisersName {
				table.HasInitialiser = true
			}
		}
	})
	return table, err
}

func (m *module) linkerSymbol(e *entity) link.Symbol {
	s := link.Symbol{Name: unique.Make(e.name), IsState: e.isState, IsHidden: e.isHidden, MayLack: e.mayLack}
	switch e.strength {
	case strong:
		s.Binding = link.Strong
	case weak:
		if s.Binding = link.Weak; e.kind == functionEntity {
			s.Written = m.fileOfFunction(e)
		}
	}
	return s
}

// fileOfFunction returns the user's file that has a function's text, if its heading says so.
func (m *module) fileOfFunction(e *entity) (none link.Name) {
	heading, _, _ := strings.Cut(m.text[e.at:], "\n")
	const attachment = " !dbg "
	at := strings.LastIndex(heading, attachment)
	if at < 0 {
		return none
	}
	if file := m.file(m.node(leadingRef(heading[at+len(attachment):])).ref("file:")); file.path != "" && !file.isSystem {
		return unique.Make(file.path)
	}
	return none
}
