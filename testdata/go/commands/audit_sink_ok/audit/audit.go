package audit

type Sink interface{ Record(string) }

type journal struct{ lines []string }

func (j *journal) Record(s string) {
	j.lines = append(j.lines, s)
}

func Open(name string) Sink {
	var j *journal
	if name != "" {
		j = &journal{}
	} else {
		return nil
	}
	return j
}
