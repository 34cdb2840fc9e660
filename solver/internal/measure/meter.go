//go:build linux || darwin

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/pegaa/pegaa/solver"
)

// A meter runs the program and takes its figures from the operating system.
type meter struct {
	pegaa  string
	rounds int
}

type command struct {
	path   string
	engine solver.Engine
	cores  int // 0 for all
}

type counts struct {
	Nodes  int64 `json:"nodes"`
	Memory int64 `json:"memory_aliases"`
	Value  int64 `json:"value_aliases"`
}

func (c counts) String() string { return fmt.Sprintf("%d | %d | %d", c.Nodes, c.Memory, c.Value) }

type figures struct {
	counts               counts
	cpu, wall, megabytes float64
}

// measure returns the median figures of each command. The commands take turns,
// so that a change in the machine's speed touches all alike, and in each turn a
// short one is repeated.
func (m meter) measure(commands ...command) ([]figures, error) {
	const turn = 300 * time.Millisecond
	runs := make([][]figures, len(commands))
	for range m.rounds {
		for i, c := range commands {
			for start := time.Now(); time.Since(start) < turn; {
				f, err := m.run(c)
				if err != nil {
					return nil, fmt.Errorf("%s: %w", c.path, err)
				}
				runs[i] = append(runs[i], f)
			}
		}
	}
	medians := make([]figures, len(commands))
	for i, all := range runs {
		medians[i] = figures{
			counts:    all[0].counts,
			cpu:       median(all, func(f figures) float64 { return f.cpu }),
			wall:      median(all, func(f figures) float64 { return f.wall }),
			megabytes: median(all, func(f figures) float64 { return f.megabytes }),
		}
	}
	return medians, nil
}

func median(runs []figures, of func(figures) float64) float64 {
	values := make([]float64, len(runs))
	for i, f := range runs {
		values[i] = of(f)
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

func (m meter) run(c command) (figures, error) {
	cmd := exec.Command(m.pegaa, "solve", "--bidirectional", "--json-stats", "--engine", c.engine.String(), c.path)
	cmd.Stderr = os.Stderr
	if c.cores > 0 {
		cmd.Env = append(os.Environ(), fmt.Sprint("GOMAXPROCS=", c.cores))
	}
	start := time.Now()
	out, err := cmd.Output()
	if err != nil {
		return figures{}, err
	}
	state := cmd.ProcessState
	f := figures{
		wall:      time.Since(start).Seconds(),
		cpu:       (state.UserTime() + state.SystemTime()).Seconds(),
		megabytes: float64(state.SysUsage().(*syscall.Rusage).Maxrss) / (1 << 10),
	}
	if runtime.GOOS == "darwin" {
		f.megabytes /= 1 << 10 // it counts bytes, where Linux counts KiB
	}
	return f, json.Unmarshal(out, &f.counts)
}
