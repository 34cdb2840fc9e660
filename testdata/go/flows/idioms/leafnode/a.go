package leafnode

import "errors"

type Kind int
type N struct {
	dir  bool
	name string
	kids map[string]*N
}

func File(n string) *N   { return &N{name: n} }
func Dir(n string) *N    { return &N{dir: true, name: n, kids: map[string]*N{}} }
func (n *N) IsDir() bool { return n.dir }
func (n *N) Add(c *N) error {
	if !n.IsDir() {
		return errors.New("not a dir")
	}
	n.kids[c.name] = c
	return nil
}
