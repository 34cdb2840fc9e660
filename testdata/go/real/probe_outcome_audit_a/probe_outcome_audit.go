// Package probe_outcome_audit_a probes HTTP endpoints.
package probe_outcome_audit_a

import (
	"fmt"
	"io"
	"net/http"
)

// Outcome is what came of one probe.
type Outcome struct {
	Target string
	Answer *http.Response
}

// Code gives the status, or 0 if nothing answered.
func (o *Outcome) Code() int {
	if o.Answer == nil {
		return 0
	}
	return o.Answer.StatusCode
}

// Server gives the name that the peer goes by.
func (o *Outcome) Server() string {
	if o.Answer == nil {
		return ""
	}
	return o.Answer.Header.Get("Server")
}

// Size gives the announced length.
func (o *Outcome) Size() int64 {
	if o.Answer == nil {
		return -1
	}
	return o.Answer.ContentLength
}

// Prober sends probes.
type Prober struct {
	client *http.Client
	audit  io.Writer
	quick  bool
}

// New makes a prober, which logs to audit unless that is nil.
func New(client *http.Client, audit io.Writer, quick bool) *Prober {
	return &Prober{client: client, audit: audit, quick: quick}
}

func (p *Prober) record(o *Outcome) {
	if p.audit == nil {
		return
	}
	fmt.Fprintln(p.audit, o.Target, o.Code(), o.Server(), o.Answer.ContentLength) // warn: null-deref
}

// Probe sends one request.
func (p *Prober) Probe(req *http.Request) (*Outcome, error) {
	answer, err := p.client.Do(req)
	o := &Outcome{Target: req.Host, Answer: answer}
	if err != nil || p.quick {
		p.record(o)
		return o, err
	}
	defer answer.Body.Close()
	_, err = io.Copy(io.Discard, answer.Body)
	p.record(o)
	return o, err
}
