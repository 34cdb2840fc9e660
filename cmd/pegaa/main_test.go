package main

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	if _, ok := os.LookupEnv("PEGAA_CACHE"); !ok { // a script sets its own
		_ = os.Setenv("PEGAA_CACHE", "off")
	}
	testscript.Main(m, map[string]func(){"pegaa": main})
}
