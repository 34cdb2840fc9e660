package golang

import (
	"bytes"
	"encoding/gob"
	"sync"
	"unsafe"

	"github.com/klauspost/compress/zstd"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A packedUnit is a unit as a store has it. gob would copy what many places share, and is slow on millions of small structs.
type packedUnit struct {
	Unit    // whose functions have no bodies
	Bodies  []packedBody
	Scopes  []*ir.Scope
	Classes []*ir.Class
}

type packedBody struct {
	Sym                                          int
	Instrs, Blocks, Edges, Lists, Consts, Places []byte
	Classes                                      []int32
}

type packedPlace struct{ scope, line, col int32 }

// rawBytes returns the memory of some values that hold no pointers. Only the same build of pegaa reads it again.
func rawBytes[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(values[0])))
}

func fromRawBytes[T any](data []byte) []T {
	values := make([]T, len(data)/int(unsafe.Sizeof(*new(T))))
	copy(rawBytes(values), data)
	return values
}

// numberIn returns the place of a value in a list, to which it is added if it is new.
func numberIn[T comparable](list *[]T, numbers map[T]int32, value T) int32 {
	n, ok := numbers[value]
	if !ok {
		n = int32(len(*list))
		numbers[value], *list = n, append(*list, value)
	}
	return n
}

// pack encodes a unit that keeps no names, and has not been linked.
func (u *Unit) pack() []byte {
	p, scopes, classes := packedUnit{Unit: *u}, map[*ir.Scope]int32{}, map[*ir.Class]int32{}
	p.Symbols = append([]Symbol(nil), u.Symbols...)
	for sym, s := range u.Symbols {
		if s.Func == nil || len(s.Func.Blocks) == 0 {
			continue
		}
		f, places := *s.Func, make([]packedPlace, len(s.Func.Places))
		for i, place := range f.Places {
			places[i] = packedPlace{numberIn(&p.Scopes, scopes, place.Scope), place.Line, place.Col}
		}
		body := packedBody{sym, rawBytes(f.Instrs), rawBytes(f.Blocks), rawBytes(f.Edges), rawBytes(f.Lists), rawBytes(f.Consts), rawBytes(places), nil}
		for _, class := range f.Classes[1:] {
			body.Classes = append(body.Classes, numberIn(&p.Classes, classes, class))
		}
		f.Instrs, f.Blocks, f.Edges, f.Lists, f.Consts, f.Places, f.Classes = nil, nil, nil, nil, nil, nil, nil
		p.Symbols[sym].Func, p.Bodies = &f, append(p.Bodies, body)
	}
	return encode(p)
}

func unpackUnit(data []byte) (*Unit, bool) {
	var p packedUnit
	if !decode(data, &p) {
		return nil, false
	}
	for _, body := range p.Bodies {
		f, places := p.Symbols[body.Sym].Func, fromRawBytes[packedPlace](body.Places)
		f.Instrs, f.Blocks, f.Edges = fromRawBytes[ir.Instr](body.Instrs), fromRawBytes[ir.Block](body.Blocks), fromRawBytes[ir.Edge](body.Edges)
		f.Lists, f.Consts = fromRawBytes[ir.Value](body.Lists), fromRawBytes[ir.Const](body.Consts)
		f.Places, f.Classes = make([]ir.Place, len(places)), make([]*ir.Class, 1+len(body.Classes))
		for i, place := range places {
			f.Places[i] = ir.Place{Scope: p.Scopes[place.scope], Line: place.line, Col: place.col}
		}
		for i, class := range body.Classes {
			f.Classes[i+1] = p.Classes[class]
		}
	}
	unit := p.Unit // so that the packed bodies are let go
	return &unit, true
}

// Both may be used concurrently, and neither can fail with these options.
var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithNoEntropyCompression(true), zstd.WithWindowSize(1<<17))
		return e
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(0))
		return d
	})
)

func encode(value any) []byte {
	var out bytes.Buffer
	if err := gob.NewEncoder(&out).Encode(value); err != nil {
		panic(err) // the types are this package's own
	}
	return compressor().EncodeAll(out.Bytes(), nil)
}

func decode(data []byte, value any) bool {
	data, err := decompressor().DecodeAll(data, nil)
	return err == nil && gob.NewDecoder(bytes.NewReader(data)).Decode(value) == nil
}
