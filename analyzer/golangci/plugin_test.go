package golangci

import (
	"bytes"
	"encoding/gob"
	"strings"
	"testing"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"
)

func run(t *testing.T) *checker.Action {
	newPlugin, err := register.GetPlugin("pegaa")
	if err != nil {
		t.Fatal(err)
	}
	plugin, err := newPlugin(map[string]any{"tests": false})
	if err != nil {
		t.Fatal(err)
	}
	analyzers, _ := plugin.BuildAnalyzers()
	pkgs, err := packages.Load(&packages.Config{Dir: "../../testdata/go/programs", Mode: packages.LoadAllSyntax | packages.NeedModule}, "./server_metrics_option_a")
	if err != nil {
		t.Fatal(err)
	}
	graph, err := checker.Analyze(analyzers, pkgs, nil)
	if err != nil || graph.Roots[0].Err != nil {
		t.Fatal(err, graph.Roots[0].Err)
	}
	return graph.Roots[0]
}

func TestEachFindingIsOneIssue(t *testing.T) {
	found := run(t).Diagnostics
	if len(found) != 1 || len(found[0].Related) > 0 || !strings.Contains(found[0].Message, "[typed-nil]; 1. main.go:12: nil originates here") {
		t.Errorf("got %+v", found)
	}
}

func TestFactsAreTheSameEachTime(t *testing.T) {
	var encoded [2]bytes.Buffer
	for i := range encoded {
		for _, dep := range run(t).Deps {
			for _, fact := range dep.AllPackageFacts() {
				if fact.Package != dep.Package.Types {
					continue
				}
				if err := gob.NewEncoder(&encoded[i]).Encode(fact.Fact); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
	if a, b := encoded[0].Bytes(), encoded[1].Bytes(); !bytes.Equal(a, b) || !bytes.Contains(a, []byte("Observe")) || bytes.Contains(a, []byte("testdata")) {
		t.Errorf("the facts differ, have no code or name a folder: %d and %d bytes", len(a), len(b))
	}
}

func TestUnknownSettingIsRefused(t *testing.T) {
	newPlugin, _ := register.GetPlugin("pegaa")
	if _, err := newPlugin(map[string]any{"test": true}); err == nil {
		t.Error("no error")
	}
}
