package tariff

type Tariff interface{ Price(int) int }

type flat struct{ rate int }

func (f *flat) Price(n int) int {
	return f.rate * n // want: typed-nil
}

var zones = map[string]*flat{}

func init() { zones["home"] = &flat{2}; zones["abroad"] = &flat{9} }

func For(zone string) Tariff {
	return zones[zone]
}
