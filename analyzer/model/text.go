package model

import (
	"bytes"
	"slices"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// TextOperand returns a text that a call is passed.
func (lib *Library) TextOperand(s *symex.State, c *Call, o ir.Operand) symex.Text {
	arg, count := c.Args[o.Arg], c.Args[o.Count]
	switch o.Kind {
	case ir.Terminated:
		return lib.Terminated(s, arg)
	case ir.Counted:
		return lib.Counted(s, arg, count)
	case ir.Limited:
		return lib.limited(s, arg, count)
	case ir.Word, ir.Object:
		return lib.texts[o.Kind](s, c, o.Arg)
	case ir.ViewAt:
		var words [2]symex.Value
		for i := range words {
			words[i] = lib.Load(s, symex.Value{Sym: arg.Sym, Off: arg.Off + int64(i)*lib.Prog.WordSize()}, lib.Prog.PointerBits, 0)
		}
		first := ir.Bool(c.Model.Text.Swapped)
		c.touched = append(c.touched, words[first])
		return lib.Counted(s, words[first], words[1-first])
	case ir.Unread:
		return lib.UnknownText()
	case ir.Byte, ir.Repeated:
		if count = lib.Concretize(s, count, lib.Prog.PointerBits, symex.MaxDepth); o.Kind == ir.Byte {
			count = symex.Number(1)
		}
		if arg = lib.Concretize(s, arg, 8, symex.MaxDepth); arg.IsConst() && count.IsConst() && uint64(count.Off) <= symex.MaxText {
			return lib.Literal(bytes.Repeat([]byte{byte(arg.Off)}, int(count.Off)))
		}
		return lib.OpaqueText(count.Untraced())
	}
	return lib.Literal(nil)
}

// limited returns as much of a C string as a comparison of count bytes looks at.
func (lib *Library) limited(s *symex.State, pointer, count symex.Value) symex.Text {
	if count = lib.Concretize(s, count, lib.Prog.PointerBits, symex.MaxDepth); !count.IsConst() || count.Off < 0 {
		return lib.UnknownText()
	}
	if b, ok := lib.BytesAt(s, pointer, count.Off, true); ok {
		return lib.Literal(b)
	}
	return lib.Counted(s, pointer, count)
}

// callText runs a function that works on text. It returns false if the state does not go on.
//
// Where input decides what the function does, the state is split and the other side runs the call
// again. So nothing is written until all is decided.
func (lib *Library) callText(s *symex.State, c *Call) bool {
	if handle := lib.textOps[c.Model.Text.Op]; handle != nil {
		return handle(s, c)
	}
	return lib.ObserveText(s, c)
}

// ObserveText runs a function that only looks at text.
func (lib *Library) ObserveText(s *symex.State, c *Call) bool {
	a, b, goesOn := lib.TextOperands(s, c)
	if !goesOn {
		return false
	}
	var result symex.Value
	if c.Model.Text.Op == ir.Convert {
		result, goesOn = lib.parseNumber(s, c, a)
	} else {
		result = lib.answer(s, c, a, b)
	}
	if goesOn {
		lib.SetResult(s, result)
	}
	return goesOn
}

// TextOperands returns the two texts that a call works on. It returns false if one is not there to be read.
func (lib *Library) TextOperands(s *symex.State, c *Call) (a, b symex.Text, ok bool) {
	op := c.Model.Text
	for _, o := range [...]ir.Operand{op.A, op.B, {Kind: ir.Object, Arg: op.Into}} {
		if o.Kind != ir.NoText && o.Kind < ir.Word && o.Arg >= 0 {
			c.touched = append(c.touched, c.Args[o.Arg])
		}
	}
	if op.Op == ir.Construct || op.Op == ir.Assign || op.Op >= ir.Size {
		a, b = lib.TextOperand(s, c, op.A), lib.TextOperand(s, c, op.B)
	}
	for i, pointer := range c.touched {
		operand := ir.None
		if at := slices.Index(c.Args, pointer); at >= 0 {
			operand = lib.Frame.Func.List(c.Instr)[at]
		}
		isEmptyView := i < 2 && (a.Size == symex.Number(0) && op.A.Kind == ir.Counted || b.Size == symex.Number(0) && op.B.Kind == ir.Counted)
		if !isEmptyView && !lib.Touch(s, pointer, operand) {
			return a, b, false
		}
	}
	if op.Count != 0 || op.From != 0 && op.Op <= ir.Assign {
		from, count := lib.Concretize(s, c.Args[op.From], lib.Prog.PointerBits, symex.MaxDepth), symex.Number(-1)
		if op.Count != 0 {
			count = lib.Concretize(s, c.Args[op.Count], lib.Prog.PointerBits, symex.MaxDepth).Untraced()
		}
		if lib.RaisesIf(s, c, lib.Arith(s, ir.ULt, a.Size, from, lib.Prog.PointerBits, 1)) {
			return a, b, false
		}
		a = lib.Slice(s, a, from, count)
	}
	return a, b, true
}

// RaisesIf throws the call's exception if a condition holds, and reports whether it has.
func (lib *Library) RaisesIf(s *symex.State, c *Call, cond symex.Value) bool {
	switch lib.Decided(s, cond) {
	case ir.Yes:
		return lib.raises(s, c.Model.Raises)
	case ir.Unsure:
		lib.MaybeThrow(s, true)
	}
	return false
}

func (lib *Library) answer(s *symex.State, c *Call, a, b symex.Text) symex.Value {
	op, bits, from := c.Model.Text, max(c.Instr.Bits, 1), symex.Value{}
	if op.From != 0 {
		from = c.Args[op.From]
	} else if op.Query == ir.LastIndex || op.Query == ir.LastOf {
		from = symex.Number(-1)
	}
	switch op.Op {
	case ir.Size:
		return a.Size
	case ir.IsEmpty:
		return lib.Arith(s, ir.Eq, a.Size, symex.Number(0), lib.Prog.PointerBits, 1)
	case ir.Order:
		return lib.Order(s, a, b, op.A.Kind == ir.Limited)
	case ir.Equal, ir.Differs:
		return lib.Arith(s, ir.Eq+ir.Operator(op.Op-ir.Equal), lib.Order(s, a, b, false), symex.Number(0), symex.OrderBits, 1)
	case ir.Hash:
		if !lib.Frame.Func.Library { // only a container is content with any number
			break
		}
		if spelled, ok := lib.Spelling(s, a); ok {
			if rank, ok := lib.Ranks.Of(spelled); ok {
				return symex.Number(rank)
			}
		} else if lib.WholeInput(a) != nil {
			return lib.Rank(a.Bytes)
		}
	case ir.Ask:
		return lib.Query(s, op.Query, a, b, from, bits)
	case ir.Locate:
		if needle, _ := lib.Spelling(s, b); string(needle) == "\x00" {
			return lib.Element(s, c.Args[0], a.Size, 1)
		}
		at := lib.Query(s, op.Query, a, b, from, lib.Prog.PointerBits)
		switch lib.Decided(s, lib.Arith(s, ir.Eq, at, symex.Number(-1), lib.Prog.PointerBits, 1)) {
		case ir.Yes:
			return lib.NewNull(s, symex.MadeNull)
		case ir.No:
			return lib.Element(s, c.Args[0], lib.Concretize(s, at, lib.Prog.PointerBits, symex.MaxDepth), 1)
		}
		lib.Escape(s, c.Args[0])
	}
	return lib.Atom(symex.Lost, bits)
}
