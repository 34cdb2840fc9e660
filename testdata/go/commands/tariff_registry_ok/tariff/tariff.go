package tariff

type Tariff interface{ Price(int) int }

type flat struct{ rate int }

func (f *flat) Price(n int) int {
	return f.rate * n
}

var zones = map[string]*flat{}

func init() { zones["home"] = &flat{2}; zones["abroad"] = &flat{9} }

func For(zone string) Tariff {
	if _, ok := zones[zone]; !ok {
		zone = "abroad"
	}
	return zones[zone]
}
