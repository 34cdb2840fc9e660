package cell

type Cell[T comparable] struct {
	value   T
	Version int
}

func Of[T comparable](v T) *Cell[T] { return &Cell[T]{value: v} }

func (c *Cell[T]) Set(v T) {
	if c.value == v {
		return
	}
	c.value = v
	c.Version++
}
