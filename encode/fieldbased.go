package encode

import "github.com/pegaa/pegaa/frontend/ir"

// A field-based location, which ir calls a shared field, is one object, whichever struct it is selected in. That keeps a library's own objects
// together with those that its users hand back, and the sets small.

// A selection is an access to a shared field through some pointers.
type selection struct {
	from  node
	field int32
}

type fieldBasedKey struct {
	class uint32
	off   int32
}

// fieldBasedOffset returns the node of an OpOffset whose class has shared fields.
func (b *body) fieldBasedOffset(in *ir.Instr, class *ir.Class) node {
	key := fieldBasedKey{class.Name, in.Imm}
	out, isKnown := b.fieldBasedNodes[key]
	if isKnown = isKnown && class.Name != 0; !isKnown {
		out = b.engine.NewNode()
		b.fieldBasedNodes[key] = out
	}
	for _, field := range class.Fields {
		id := b.fieldBasedObject(field)
		if o, _ := b.field(id, int64(in.Imm)); !isKnown {
			b.engine.Hold(out, o)
		}
		if from := b.value(in.A); from != noNode {
			b.selections = append(b.selections, selection{from, id})
		}
	}
	return out
}

func (e *encoder) fieldBasedObject(field ir.SharedField) int32 {
	id, ok := e.fieldBasedObjects[field.Name]
	if !ok {
		id = e.newObject(object{fieldName: field.Name, outside: field.IsOpen})
		e.fieldBasedObjects[field.Name] = id
	}
	return id
}

// fieldsOfObjects returns, for each object, the shared fields that are selected in it.
func (e *encoder) fieldsOfObjects() [][]int32 {
	type selected struct {
		from  Set
		field int32
	}
	fields, seen := make([][]int32, len(e.objects)), map[selected]bool{}
	for _, s := range e.selections {
		if key := (selected{e.setOf(s.from), s.field}); !seen[key] {
			seen[key] = true
			for o := range e.engine.Origins(key.from) {
				if list := &fields[e.locations[o].object]; len(*list) == 0 || (*list)[len(*list)-1] != s.field {
					*list = append(*list, s.field)
				}
			}
		}
	}
	return fields
}
