//go:build linux

package main

import (
	"errors"
	"flag"
	"os/exec"
	"syscall"
	"testing"
)

var (
	ownCommand  = flag.String("own", "pegaa analyze ../../testdata/example/shapes.ll", "the shell `command` that BenchmarkBesidePeer runs pegaa with")
	peerCommand = flag.String("peer", "", "the shell `command` that BenchmarkBesidePeer compares it with")
)

// BenchmarkBesidePeer runs pegaa and another analyser in turn, and reports what each has used.
func BenchmarkBesidePeer(b *testing.B) {
	if *peerCommand == "" {
		b.Skip("skipped: no -peer was given")
	}
	var seconds, megabytes [2]float64
	for b.Loop() {
		for i, command := range []string{*ownCommand, *peerCommand} {
			cmd := exec.CommandContext(b.Context(), "sh", "-c", command)
			out, err := cmd.CombinedOutput()
			if exit := new(exec.ExitError); err != nil && (!errors.As(err, &exit) || exit.ExitCode() != 3) { // which is for findings
				b.Fatalf("%s: %v\n%s", command, err, out)
			}
			state := cmd.ProcessState
			seconds[i] += (state.UserTime() + state.SystemTime()).Seconds()
			megabytes[i] = max(megabytes[i], float64(state.SysUsage().(*syscall.Rusage).Maxrss)/(1<<10))
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(seconds[0]/float64(b.N), "cpu-s")
	b.ReportMetric(seconds[1]/float64(b.N), "peer-cpu-s")
	b.ReportMetric(seconds[1]/seconds[0], "ratio")
	b.ReportMetric(megabytes[0], "MB")
	b.ReportMetric(megabytes[1], "peer-MB")
}
