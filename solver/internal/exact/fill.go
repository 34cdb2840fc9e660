package exact

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/pegaa/pegaa/solver/internal/flat"
	"github.com/pegaa/pegaa/solver/internal/sparse"
	"github.com/pegaa/pegaa/solver/origins"
)

// A filler gives fresh origins to the empty cells that need one.
//
// It keeps the origins of empty cells partitioned by their readers, and looks
// again only at the classes that gained some: readers that meet go on meeting.
type filler struct {
	engine  *origins.Engine
	gains   []origins.Gain // of all rounds; the tags are readers
	classes []class
	classOf []int32  // by origin
	filled  []uint64 // origins whose cell is known to hold something
	touched []origins.Origin
	readers []origins.Node
	clique  cliqueTest
}

// A class has the readers of its parent, and those in gains[first:end]. Class 0
// has none.
type class struct {
	parent     int32
	first, end int32
	child      int32 // the class most recently split from this one
	isChecked  bool
}

// ErrTooManyOrigins means that the graph is better solved with explicit pairs.
// Dereference cycles of coprime lengths p and q, for one, make p·q pairs of
// aliases of which no two can share an origin.
var ErrTooManyOrigins = errors.New("the graph needs more origins than it has vertices")

// isTooMany reports whether the origins outnumber the vertices, and have cost
// about as much as clearing a bit for each pair would. Neither comes near to
// happening in the graphs of programs, and small graphs are cheap either way.
func isTooMany(stats origins.Stats, vertices int32) bool {
	n := int64(vertices)
	return int64(stats.Origins) > n+1024 && int64(stats.Words) > n*n/128
}

// solve runs the engine until every cell's readers meet each other.
func (f *filler) solve(ctx context.Context, vertices int32) error {
	f.clique = cliqueTest{engine: f.engine, keys: f.clique.keys, words: f.clique.words}
	f.gains, f.classOf, f.filled = f.gains[:0], f.classOf[:0], f.filled[:0]
	f.classes = append(f.classes[:0], class{})
	for more := true; more; {
		if err := f.engine.Solve(ctx); err != nil {
			return err
		}
		if isTooMany(f.engine.Stats(), vertices) {
			return ErrTooManyOrigins
		}
		f.refine()
		more = false
		for _, o := range f.touched {
			c := f.classOf[o]
			if f.classes[c].isChecked {
				continue
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			f.classes[c].isChecked = true
			if !f.readersMeet(c) {
				f.engine.Hold(f.engine.Cell(o), f.engine.NewOrigin())
				more = true
			}
		}
	}
	return nil
}

// refine splits the classes by what the pointers gained in the last round, and
// lists the origins that changed class in touched.
func (f *filler) refine() {
	for count := f.engine.Stats().Origins; len(f.classOf) < count; {
		f.classOf = append(f.classOf, make([]int32, 64)...)
		f.filled = append(f.filled, 0)
	}
	f.touched = f.touched[:0]
	first, oldClasses := len(f.gains), int32(len(f.classes))
	f.gains = f.engine.Gains(f.gains)
	slices.SortFunc(f.gains[first:], func(a, b origins.Gain) int { return cmp.Compare(a.Added, b.Added) })
	for end := first; first < len(f.gains); first = end {
		for end < len(f.gains) && f.gains[end].Added == f.gains[first].Added {
			end++
		}
		keys, words := f.engine.Blocks(f.gains[first].Added)
		for i, key := range keys {
			for w := words[i] &^ f.filled[key]; w != 0; w &= w - 1 {
				o := origins.Origin(sparse.Lowest(key, w))
				if f.classOf[o] < oldClasses {
					if f.engine.SetOf(f.engine.Cell(o)) != 0 {
						f.filled[key] |= w & -w
						continue
					}
					f.touched = flat.Push(f.touched, o)
				}
				f.classOf[o] = f.split(f.classOf[o], int32(first), int32(end))
			}
		}
	}
}

// split returns the class with the readers of parent and of gains[first:end].
func (f *filler) split(parent, first, end int32) int32 {
	if child := f.classes[parent].child; f.classes[child].end == end {
		return child
	}
	f.classes[parent].child = int32(len(f.classes))
	f.classes = flat.Push(f.classes, class{parent: parent, first: first, end: end})
	return f.classes[parent].child
}

// readersMeet reports whether every two readers of a class share an origin.
func (f *filler) readersMeet(c int32) bool {
	f.readers = f.readers[:0]
	for ; c != 0; c = f.classes[c].parent {
		for _, g := range f.gains[f.classes[c].first:f.classes[c].end] {
			reader := origins.Node(g.Tag)
			if f.engine.SetOf(reader) == 0 {
				return false
			}
			f.readers = append(f.readers, reader)
		}
	}
	return f.clique.holds(f.readers)
}
