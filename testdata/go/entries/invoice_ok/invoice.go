package invoice

type discount interface{ apply(int) int }

type percent struct{ off int }

func (p *percent) apply(c int) int {
	if p == nil {
		return c
	}
	return c - c*p.off/100
}

var coupons = map[string]*percent{"SPRING": {10}, "STAFF": {30}}

type Option struct{ code string }

func Coupon(code string) Option { return Option{code} }

type order struct{ discount }

func Total(cents int, opts ...Option) int {
	var o order
	for _, opt := range opts {
		o.discount = coupons[opt.code]
	}
	if o.discount == nil {
		return cents
	}
	return o.apply(cents)
}
