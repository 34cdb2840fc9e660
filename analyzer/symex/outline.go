package symex

import (
	"encoding/binary"
	"hash/fnv"

	"github.com/pegaa/pegaa/frontend/ir"
)

// outline returns a hash that states share if they are at one place, with the same constants and the same
// links between live objects. Many rounds of a loop change nothing else.
func (r *Run) outline(s *State, at junction) uint64 {
	var text []byte
	put := func(words ...int64) {
		for _, n := range words {
			text = binary.AppendVarint(text, n)
		}
	}
	put(int64(r.Frame.Sym), int64(at.block), int64(at.at), int64(r.visitKey().from), ir.Bool(s.throwing))
	names := map[Term]int{} // objects go by the order in which they turn up
	add := func(place int64, v Value) {
		if kind := r.Symbols[v.Sym].Kind; kind == ObjectSymbol && names[v.Sym] == 0 {
			names[v.Sym] = -1 - len(names)
		} else if kind == GlobalSymbol || kind == LiteralSymbol {
			names[v.Sym] = int(v.Sym)
		} else if !v.IsConst() && kind != ObjectSymbol {
			return
		}
		put(place, int64(names[v.Sym]), v.Off, int64(min(r.EndedBy(s, v), 1)))
	}
	eachRegister(s, at.live, func(i int32) { add(int64(i), s.regs[i]) })
	for obj := range r.Objects(s) {
		for _, c := range obj.Cells {
			add(c.Off, c.Val)
		}
		put(ir.Bool(obj.Allocated != 0 && obj.Ended == 0))
	}
	r.partitions.sure -= len(text) / 8
	h := fnv.New64a()
	_, _ = h.Write(text) // a hash takes all
	return h.Sum64()
}
