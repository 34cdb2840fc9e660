package mailer

import (
	"log"
)

type Mailer struct {
	quiet bool
	logf  func(string, ...any)
}

type Option func(*Mailer)

func Quiet() Option { return func(m *Mailer) { m.quiet, m.logf = true, nil } }

func New(opts ...Option) *Mailer {
	m := &Mailer{logf: log.Printf}
	for _, o := range opts {
		o(m)
	}
	return m
}

func (m *Mailer) Send(to string) {
	if to == "" {
		m.logf("empty recipient") // want: null-deref
		return
	}
	if !m.quiet {
		m.logf("sent to %s", to)
	}
}
