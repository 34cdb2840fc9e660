package uintfloat

func J(u uint) int {
	if float64(u) < 1 {
		return 0
	}
	var p *int
	if u > 0 {
		p = new(int)
	}
	return *p
}
