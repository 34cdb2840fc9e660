package main

type node struct {
	key  int
	next *node
	data *int
}

type tagged struct{ tag *int }

type owner struct {
	*node
	tagged
	spare [2]*int
	nodes []*node
}

type big struct {
	filler [40]int
	last   *int
}

var (
	a, b, c, d, e int
	root          = node{data: &a}
	copy          *int
	link          *node
)

func (o *owner) method() {
	copy = o.tag
}

func byValue(t tagged, large big) {
	copy = t.tag
	copy = large.last
}

func main() {
	root.next = &node{}
	o := &owner{node: &root, tagged: tagged{&b}, nodes: []*node{root.next}}
	o.spare[1] = &c
	var local struct{ left, right *int }
	local.left, local.right = &d, &e
	pp := &o.node
	o.method()
	byValue(o.tagged, big{last: &e})
	func() {
		link = o.node.next
	}()
	copy = o.data
	copy = o.spare[0]
	link = o.nodes[0]
	copy = local.right
	link = *pp
	link = root.next
}
