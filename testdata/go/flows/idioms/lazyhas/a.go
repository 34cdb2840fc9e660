package lazyhas

type C struct{ m map[string]int }

func (c *C) Add(k string) {
	if c.m == nil {
		c.m = map[string]int{}
	}
	c.m[k] = 1
}
func (c *C) Has(k string) bool { _, ok := c.m[k]; return ok }
func (c *C) Bump(k string) {
	if c.Has(k) {
		c.m[k]++
	}
}
