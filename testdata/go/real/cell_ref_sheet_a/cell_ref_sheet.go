// Package cell_ref_sheet_a parses and tidies the references of a spreadsheet formula.
package cell_ref_sheet_a

import "strings"

// Term is a part of a formula.
type Term interface{ Source() string }

// Name is an identifier.
type Name struct{ Text string }

func (n *Name) Source() string { return n.Text }

// Ref names a cell. Sheet is left out for one on the same sheet.
type Ref struct {
	Sheet *Name
	Cell  string
}

func (r *Ref) Source() string {
	if r.Sheet != nil {
		return r.Sheet.Text + "!" + r.Cell
	}
	return r.Cell
}

// Remote tells whether the cell may be on another sheet.
func (r *Ref) Remote() bool { return r.Sheet != nil && r.Sheet.Text != "" }

// Sum is a list of terms.
type Sum struct{ Terms []Term }

// Parse reads terms that are joined by plus signs.
func Parse(src []byte) *Sum {
	sum := &Sum{}
	for _, text := range strings.Split(string(src), "+") {
		text, isRef := strings.CutPrefix(text, "@")
		if !isRef {
			sum.Terms = append(sum.Terms, &Name{text})
			continue
		}
		r := &Ref{Cell: text}
		if sheet, cell, ok := strings.Cut(text, "!"); ok {
			r.Sheet, r.Cell = &Name{sheet}, cell
		}
		sum.Terms = append(sum.Terms, r)
	}
	return sum
}

func shorten(t Term, home string) Term {
	r, _ := t.(*Ref)
	if r == nil || r.Sheet.Text != home { // warn: null-deref
		return t
	}
	return &Ref{Cell: r.Cell}
}

// Tidy drops the name of the home sheet from references.
func Tidy(sum *Sum, home string) {
	for i, t := range sum.Terms {
		sum.Terms[i] = shorten(t, home)
	}
}
