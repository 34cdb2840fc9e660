package backoff

type Options struct {
	Strategy       string
	Base, Attempts int
}

type Policy struct {
	attempts int
	delay    func(int) int
}

func (o Options) linear(n int) int { return o.Base * n }

func (o Options) square(n int) int { return o.Base * n * n }

func New(o Options) *Policy {
	p := &Policy{attempts: min(o.Attempts, 10)}
	switch o.Strategy {
	case "", "linear":
		p.delay = o.linear
	case "square":
		p.delay = o.square
	}
	return p
}

func (p *Policy) Schedule() (out []int) {
	for i := range p.attempts {
		out = append(out, p.delay(i)) // want: null-deref
	}
	return out
}

func Plan(o Options) []int { return New(o).Schedule() }
