package tagged

type Kind int

const (
	I Kind = iota
	F
)

type V struct {
	k Kind
	v any
}

func Int(i int64) V  { return V{I, i} }
func Fl(f float64) V { return V{F, f} }
func (v V) i() int64 { return v.v.(int64) }
func (v V) Num() float64 {
	if v.k == I {
		return float64(v.i())
	}
	return v.v.(float64)
}
func Sum(a int64, b float64) float64 { return Int(a).Num() + Fl(b).Num() }
