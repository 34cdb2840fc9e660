package subcubic

import (
	"github.com/bits-and-blooms/bitset"
)

// A matrix is a relation with a row of bits for each vertex. Rows are made when
// first written, since most states never start from most vertices.
type matrix struct {
	rows []*bitset.BitSet
}

func (m matrix) Has(u, v int32) bool { return m.rows[u] != nil && m.rows[u].Test(uint(v)) }

func (m matrix) AppendRow(buf []int32, u int32) []int32 {
	if m.rows[u] != nil {
		for v := range m.rows[u].EachSet() {
			buf = append(buf, int32(v))
		}
	}
	return buf
}

func (m matrix) count() int64 {
	var pairs int64
	for _, row := range m.rows {
		if row != nil {
			pairs += int64(row.Count())
		}
	}
	return pairs
}

// A rowPool hands out empty rows of one length, and takes back used ones.
type rowPool struct {
	size uint
	free []*bitset.BitSet
}

// resize sets the length of rows. Rounding it up lets small graphs share them.
func (p *rowPool) resize(size uint) {
	if size = (size + 63) &^ 63; size != p.size {
		*p = rowPool{size: size}
	}
}

// release takes back all rows of m.
func (p *rowPool) release(m matrix) {
	for u, row := range m.rows {
		if row != nil {
			p.free, m.rows[u] = append(p.free, row), nil
		}
	}
}

// row returns row u of m, and makes it if need be.
func (p *rowPool) row(m matrix, u int32) *bitset.BitSet {
	if m.rows[u] == nil {
		m.rows[u] = p.newRow()
	}
	return m.rows[u]
}

func (p *rowPool) newRow() *bitset.BitSet {
	if len(p.free) == 0 {
		return bitset.New(p.size)
	}
	row := p.free[len(p.free)-1]
	p.free = p.free[:len(p.free)-1]
	return row.ClearAll()
}
