package main

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
)

func output(t *testing.T, program string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", program, args, err, &stderr)
	}
	return out
}

// A mark is a finding, as far as a comment in the source can ask for one.
type mark struct {
	File        string
	Line        int
	Rule, Level string
}

// analyze runs the command, and returns the findings.
func analyze(t *testing.T, inputs ...string) (marks []mark) {
	t.Helper()
	log, err := sarif.FromBytes(pegaa(t, append([]string{"analyze", "--format", "sarif"}, inputs...)...))
	if err != nil {
		t.Fatal(err)
	}
	for _, result := range log.Runs[0].Results {
		at := result.Locations[0].PhysicalLocation
		marks = append(marks, mark{filepath.Base(*at.ArtifactLocation.URI), *at.Region.StartLine, *result.RuleID, result.Level})
	}
	return marks
}
