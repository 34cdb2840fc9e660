package stock

type Stock struct {
	known map[string]bool
	bins  map[string]map[string]int
}

func New() *Stock { return &Stock{map[string]bool{}, map[string]map[string]int{}} }

func (s *Stock) Add(site, part string, n int) {
	if !s.known[site] {
		s.known[site] = true
		s.bins[site] = map[string]int{}
	}
	s.bins[site][part] += n // want: null-deref
}

func (s *Stock) Close(site string) { delete(s.bins, site) }
