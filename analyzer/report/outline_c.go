package report

import (
	"cmp"
	"slices"
)

// A cBlock is the state of dividing one block of C or C++, or the file. Macros are not expanded, so
// this goes by punctuation, and finds its feet again at each semicolon and closing brace.
type cBlock struct {
	owner     string // the class or namespace whose members it holds
	current   int    // the statement that is being read, or noStatement
	open      []string
	hasLambda bool
}

var (
	// conditionWords start a heading that ends with its parenthesis, and bareHeadings are all of one.
	conditionWords = []string{"if", "while", "for", "switch", "catch"}
	bareHeadings   = []string{"else", "do", "try"}

	beforeInitialiser = []string{"=", ",", "{", "return"}
	afterInitialiser  = []string{";", ",", ".", "{", ")", ":", "?", "+", "-", "=", "<", ">", "/", "|", "&", "!"}
)

func (o *outline) divideC() {
	groups, blocks := o.braceGroups(), []*cBlock{{current: noStatement}}
	for i, l := range o.lexemes {
		b := blocks[len(blocks)-1]
		switch {
		case l.text == "{" && o.opensBlock(b, i, groups[i]):
			inner := &cBlock{owner: b.owner, current: noStatement}
			if blocks = append(blocks, inner); b.current != noStatement && len(b.open) == 0 && !b.hasLambda {
				inner.owner = o.define(o.statements[b.current], b.owner)
				b.end()
			}
		case l.text == "}" && !slices.Contains(b.open, "{"):
			if b.end(); len(blocks) > 1 {
				blocks = blocks[:len(blocks)-1]
			}
			if outer := blocks[len(blocks)-1]; outer.current != noStatement {
				o.statements[outer.current].last = i
			}
		default:
			o.extend(b, i)
		}
	}
}

func (b *cBlock) end() { b.current, b.open, b.hasLambda = noStatement, b.open[:0], false }

// extend adds a lexeme to the statement that is being read, and ends that if it is the last.
func (o *outline) extend(b *cBlock, i int) {
	if b.current == noStatement {
		b.current, o.statements = len(o.statements), append(o.statements, statement{first: i})
	}
	s, text := &o.statements[b.current], o.text(i)
	s.last, o.lexemes[i].statement = i, b.current
	switch text {
	case "(", "[", "{":
		isSubscript := o.isWord(i-1) && o.text(i-1) != "return" || slices.Contains([]string{")", "]", "["}, o.text(i-1)) && i > s.first
		b.open, b.hasLambda = append(b.open, text), b.hasLambda || text == "[" && len(b.open) == 0 && !isSubscript && o.text(i+1) != "["
	case ")", "]", "}":
		b.open = b.open[:max(len(b.open)-1, 0)]
	}
	word := o.text(s.first)
	hasCondition := slices.Contains(conditionWords, word)
	isLabel := text == ":" && (word == "case" || i == s.first+1)
	if len(b.open) == 0 && (hasCondition && text == ")" || isLabel || slices.Contains(bareHeadings, word)) {
		s.governs = o.text(i+1) != "{"
		b.end()
	} else if text == ";" && (!hasCondition || len(b.open) != 1) {
		b.end()
	}
}

// A braceGroup says where a brace is closed, and whether there is a semicolon before that.
type braceGroup struct {
	end          int
	hasSemicolon bool
}

func (o *outline) braceGroups() map[int]braceGroup {
	groups, lastSemicolon := map[int]braceGroup{}, -1
	var open []int
	for i, l := range o.lexemes {
		switch last := len(open) - 1; {
		case l.text == ";":
			lastSemicolon = i
		case l.text == "{":
			groups[i], open = braceGroup{len(o.lexemes), true}, append(open, i)
		case l.text == "}" && last >= 0:
			groups[open[last]], open = braceGroup{i, lastSemicolon > open[last]}, open[:last]
		}
	}
	return groups
}

// opensBlock tells the brace of a block from that of an initialiser.
func (o *outline) opensBlock(b *cBlock, i int, group braceGroup) bool {
	switch {
	case b.current == noStatement:
		return true
	case slices.Contains(beforeInitialiser, o.text(i-1)):
		return false
	}
	return group.hasSemicolon || len(b.open) == 0 && !slices.Contains(afterInitialiser, o.text(group.end+1))
}

// define records the function that a heading is of, if any, and returns the owner of what is in its block.
func (o *outline) define(heading statement, owner string) string {
	var name, qualifier string
	for i, angles := heading.first, 0; i <= heading.last && o.text(i) != ":"; i++ {
		switch text := o.text(i); {
		case text == "<":
			angles++
		case text == ">":
			angles = max(angles-1, 0)
		case angles > 0 || text == "final" || text == "namespace" || text == "extern":
		case text == "::":
			qualifier = name
		case text == "(" && name != "": // an attribute or a macro may come before the function's own name
			o.definitions[definition{cmp.Or(qualifier, owner), name}] = true
		case o.isWord(i):
			if name = text; o.text(i-1) != "::" && o.text(i-1) != "~" {
				qualifier = ""
			}
			if name == "operator" {
				o.definitions[definition{cmp.Or(qualifier, owner), name}] = true
				return name
			}
		}
	}
	return cmp.Or(name, owner)
}
