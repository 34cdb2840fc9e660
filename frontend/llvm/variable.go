package llvm

import (
	"regexp"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// declare reads the operands of a dbg.declare, which ties a source variable to its storage.
func (l *lowerer) declare() {
	l.expect('(')
	l.keyword("metadata")
	if !l.startsType() {
		return
	}
	if l.parseType(); l.space() != '%' {
		return
	}
	storage := l.local(l.name('%'))
	l.expect(',')
	l.keyword("metadata")
	l.space()
	f, variable := l.b.Func(), leadingRef(l.text[l.at:])
	if len(storage.values) != 1 {
		return
	}
	object := storage.values[0]
	if rest, _, _ := strings.Cut(l.text[l.at:], ")"); strings.HasSuffix(rest, "(DW_OP_deref") { // its address was just stored there
		object = f.Def(l.b.Next() - 1).B
	}
	if object > 0 {
		l.variables[object] = variable
	}
	if l.fn.Library {
		return
	}
	n := l.node(variable)
	if l.b.KeepNames {
		defer l.keepName(n, storage.values[0], object) // once it has its name
	}
	if f.Def(object).Op == ir.OpParam && n.field("arg:") != "" { // an object that the caller has copied
		l.describe(object, n.text("name:"), l.sourceType(n.ref("type:")))
		l.passedByValue(object, variable)
		p := &l.fn.Params[object-1]
		p.Private = smartPointer.MatchString(p.Record)
	}
	if f.Def(storage.values[0]).Op != ir.OpAlloc {
		return
	}
	alloc, name, t := f.Def(storage.values[0]), n.text("name:"), l.sourceType(n.ref("type:"))
	alloc.Aux = l.b.Name(name)
	if n.field("arg:") == "" {
		if block := l.lexicalBlock(n.ref("scope:")); block != 0 {
			l.lexical.variables[storage.values[0]] = block
			alloc.Pos = l.b.Place(ir.Place{Scope: l.scope(n.ref("scope:")), Line: int32(n.number("line:")), Block: block})
		}
		if t.reference {
			alloc.Flags |= ir.Reference
		} else if l.isEnumless(t) {
			alloc.Flags |= ir.Enumless
		}
		return
	}
	// clang stores a parameter, or each piece of it, just before it declares the variable. Those
	// in pieces come before all the others.
	for at, into := l.b.Next()-1, storage.values[0]; at > 0; at-- {
		store := f.Def(at)
		if args := f.List(store); store.Op == ir.OpCall && f.Callee(store) == l.memcpy && len(args) > 1 && f.Root(args[0]) == into && f.Root(args[1]) > 0 {
			into = f.Root(args[1]) // the pieces overhang it, and so go by way of another place
		}
		if store.Op != ir.OpStore || f.Root(store.A) != into {
			continue
		}
		v := store.B
		if f.Def(v).Op == ir.OpArith {
			v = f.Def(v).A
		}
		if f.Def(v).Op == ir.OpParam {
			l.describe(v, name, t)
			if _, off := f.Base(store.A); t.isRecord && l.plainFields(t.self) != nil {
				l.fn.Params[v-1].Shape = ir.Shape{Kind: ir.Piece, Fields: l.plainFields(t.self), Stride: off}
			}
		}
		if !t.isRecord {
			break
		}
	}
}

var smartPointer = regexp.MustCompile(`^(unique|shared)_ptr<`)

// describe says what the source says of a parameter.
func (l *lowerer) describe(v ir.Value, name string, t sourceType) {
	p := &l.fn.Params[v-1]
	p.Name, p.Choices, p.Scalar, p.Text, p.Record = name, t.choices, p.Scalar && !t.isRecord, max(t.text, 1)-1, t.record
	p.IsSize, p.IsUnsigned = t.isSize, t.isUnsigned
	if t.numbers {
		p.Shape.Kind = ir.Flat
	}
	if size := l.plainElement(t.record); size > 0 {
		p.Shape = ir.Shape{Kind: ir.Bounded, Stride: size}
	}
	if fields := l.plainFields(max(t.pointee, t.self)); fields != nil {
		p.Shape = ir.Shape{Kind: ir.Struct, Fields: fields}
	}
}
