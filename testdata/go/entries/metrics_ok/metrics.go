package metrics

import (
	"strings"
	"sync"
)

type series struct {
	name   string
	labels any
}

type Registry struct {
	mu     sync.Mutex
	totals map[series]int
}

func New() *Registry { return &Registry{totals: map[series]int{}} }

func identify(name string, labels []string) series {
	s := series{name, labels}
	switch len(labels) {
	case 0:
		s.labels = nil
	case 1:
		s.labels = labels[0]
	default:
		s.labels = strings.Join(labels, ",")
	}
	return s
}

func (r *Registry) Inc(name string, labels []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.totals[identify(name, labels)]++
}
