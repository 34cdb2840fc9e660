package golang_test

import (
	"flag"
	"fmt"
	"path/filepath"
	"testing"

	"github.com/pegaa/pegaa/frontend/golang"
	"github.com/pegaa/pegaa/frontend/ir"
	"github.com/pegaa/pegaa/frontend/ir/irtest"
)

var modules = flag.String("modules", "../../testdata/go/*", "a pattern of the folders of modules whose ir is checked")

// load makes a program of a module, and checks its invariants.
func load(t *testing.T, config golang.Config) *ir.Program {
	t.Helper()
	config.Progress = func(string, int, int) {}
	prog, _, _, err := golang.Load(t.Context(), []string{"./..."}, config)
	if err != nil {
		t.Fatal(err)
	}
	irtest.MustBeValid(t, prog)
	if len(prog.Unread) > 0 {
		t.Errorf("not all was lowered: %v", prog.Unread)
	}
	return prog
}

func TestModulesKeepInvariants(t *testing.T) {
	dirs, _ := filepath.Glob(*modules)
	if len(dirs) == 0 {
		t.Fatal("the test programs are missing")
	}
	for _, dir := range dirs {
		for _, keepNames := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s,names=%t", filepath.Base(dir), keepNames), func(t *testing.T) { load(t, golang.Config{Dir: dir, KeepNames: keepNames}) })
		}
	}
}
