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
	began   time.Time // of that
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
	now := time.Now()
	if stage != p.stage {
		p.stage, p.began = stage, now
	} else if now.Before(p.next) {
		return
	}
	p.next, p.isShown = now.Add(100*time.Millisecond), true
	fmt.Fprint(os.Stderr, clearLine, progressLine(stage, done, total, now.Sub(p.began)))
}

// minSample is how long a stage must have run for its pace to say anything.
const minSample = 2 * time.Second

func progressLine(stage string, done, total int, spent time.Duration) string {
	if total == 0 {
		return stage + "..."
	} else if done == 0 || spent < minSample {
		return fmt.Sprintf("%s %d/%d...", stage, done, total)
	}
	left := spent / time.Duration(done) * time.Duration(total-done)
	return fmt.Sprintf("%s %d/%d, about %v left...", stage, done, total, max(left.Round(time.Second), time.Second))
}

func (p *progress) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.isShown {
		fmt.Fprint(os.Stderr, clearLine)
	}
	p.isShown = false
}
