package clangtest

import (
	"os"
	"os/exec"
	"testing"
)

// Need returns the path of a tool. Without it the test is skipped, or in CI fails.
func Need(t *testing.T, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil && os.Getenv("CI") != "" {
		t.Fatalf("CI needs %s: %v", name, err)
	} else if err != nil {
		t.Skipf("skipped: %s is not installed", name)
	}
	return path
}
