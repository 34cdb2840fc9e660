package lazykeys

import "sort"

type C struct {
	order []string
	m     map[string]int
}

func (c *C) Add(k string) {
	if c.m == nil {
		c.m = map[string]int{}
	}
	c.m[k] = len(c.order)
	c.order = append(c.order, k)
}
func (c *C) Sort() {
	sort.Strings(c.order)
	for i, k := range c.order {
		c.m[k] = i
	}
}
