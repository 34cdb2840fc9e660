package main

import (
	"fmt"
	"os"
	"sync"
	"time"

	"golang.org/x/term"
)

// A progress keeps one line on a terminal up to date. Elsewhere, as in CI, it writes nothing.
type progress struct {
	isOn bool

	mu      sync.Mutex
	stage   string
	next    time.Time // of its next update within a stage
	isShown bool
}

func newProgress() *progress {
	return &progress{isOn: term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("TERM") != "dumb" && os.Getenv("CI") == ""}
}

const clearLine = "\r\x1b[K"

func (p *progress) show(stage string, done, total int) {
	if !p.isOn {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if now := time.Now(); stage != p.stage || now.After(p.next) {
		p.stage, p.next, p.isShown = stage, now.Add(100*time.Millisecond), true
		if total > 0 {
			stage = fmt.Sprintf("%s %d/%d", stage, done, total)
		}
		fmt.Fprint(os.Stderr, clearLine, stage, "...")
	}
}

func (p *progress) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.isShown {
		fmt.Fprint(os.Stderr, clearLine)
	}
	p.isShown = false
}
