package report_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/xeipuuv/gojsonschema"

	"github.com/pegaa/pegaa/analyzer/report"
)

// awkward returns a report whose file name, source line and message all need care.
func awkward(t *testing.T) *report.Report {
	t.Chdir(t.TempDir())
	const name, before = "größe #1.cpp", "\t/* 図\x1b[2J */ p->"
	if err := os.WriteFile(name, []byte("\ufeffint i;\r\n"+before+"länge = 1;\r\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	return &report.Report{
		Rules: []report.Rule{{ID: "rule", Summary: "Summary.", Help: "Help."}},
		Findings: []report.Finding{{
			Rule: "rule", Level: report.Error, Message: "'\x1b]0;a[0](1)' is null", Function: "f",
			Location: report.Location{File: name, Line: 2, Col: len(before) + 1},
			Path:     []report.Step{{Location: report.Location{File: name, Line: 1}, Message: "one\ntwo"}},
		}},
		CutShort: 2,
	}
}

func TestTextKeepsTextAsText(t *testing.T) {
	var out strings.Builder
	if err := awkward(t).WriteText(&out, false); err != nil {
		t.Fatal(err)
	}
	want := `größe #1.cpp:2:19: error: '�]0;a[0](1)' is null [rule]
    2 |     /* 図�[2J */ p->länge = 1;
      |                     ^
  1. größe #1.cpp:1   one�two

1 error, 0 warnings.
The search ran out of budget in 2 functions.
`
	if diff := cmp.Diff(want, out.String()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestColour(t *testing.T) {
	var out strings.Builder
	if err := awkward(t).WriteText(&out, true); err != nil {
		t.Fatal(err)
	}
	if text := out.String(); !strings.Contains(text, "\x1b[1;31merror:\x1b[0m") || strings.Contains(text, "\x1b[2J") || strings.Contains(text, "\x1b]") {
		t.Errorf("got %q", text)
	}
}

// schema returns the SARIF 2.1.0 schema, of which the sarif package has a copy. Its own check is
// of no use here, since it sees the log only after adding fields to it.
func schema(t *testing.T) gojsonschema.JSONLoader {
	dir, err := exec.CommandContext(t.Context(), "go", "list", "-f", "{{.Dir}}", reflect.TypeFor[sarif.Report]().PkgPath()).Output()
	if err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "schema.go"))
	if err != nil {
		t.Fatal(err)
	}
	return gojsonschema.NewBytesLoader(source[bytes.IndexByte(source, '`')+1 : bytes.LastIndexByte(source, '`')])
}

func TestSARIF(t *testing.T) {
	schema := schema(t)
	var out strings.Builder
	if err := awkward(t).WriteSARIF(&out); err != nil {
		t.Fatal(err)
	}
	log, err := sarif.FromString(out.String())
	if err != nil {
		t.Fatal(err)
	}
	validation, err := gojsonschema.Validate(schema, gojsonschema.NewStringLoader(out.String()))
	if err != nil || !validation.Valid() {
		t.Fatal(err, validation.Errors())
	}
	run := log.Runs[0]
	result := run.Results[0]
	at := result.Locations[0].PhysicalLocation
	got := []any{*at.ArtifactLocation.URI, *at.Region.StartColumn, *at.Region.EndColumn, *result.Message.Text,
		len(result.CodeFlows[0].ThreadFlows[0].Locations), *run.Invocations[0].ToolExecutionNotifications[0].Message.Text}
	want := []any{"gr%C3%B6%C3%9Fe%20%231.cpp", 17, 22, "'\x1b\\]0;a\\[0\\](1)' is null", 2, "The search ran out of budget in 2 functions."}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
