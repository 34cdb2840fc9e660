package nilchansend

func Guard(n int) int {
	var c chan int
	var p *int
	select {
	case c <- 1:
		return *p
	default:
		return 0
	}
}
