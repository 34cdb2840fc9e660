package lazyhandle

type R struct{ m map[int]bool }
type H struct {
	r  *R
	id int
}

func (r *R) Open(id int) *H {
	if r.m == nil {
		r.m = map[int]bool{}
	}
	r.m[id] = true
	return &H{r, id}
}
func (h *H) Close() { h.r.m[h.id] = false }
