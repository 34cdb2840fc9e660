package payments

type method interface{ name() string }

type card struct{ basis int }

type transfer struct{}

func (*card) name() string { return "card" }

func (transfer) name() string { return "transfer" }

func choose(cents int) method {
	if cents > 1000 {
		return transfer{}
	}
	return &card{basis: 290}
}

func Fee(currency string, cents int) int {
	m := choose(cents)
	c, _ := m.(*card)
	if currency == "" || cents > 10000 {
		return 0
	}
	return cents * c.basis / 10000 // want: null-deref-after-cast
}
