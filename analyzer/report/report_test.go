package report_test

import (
	"bytes"
	"errors"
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

// validSARIF writes a report to log.sarif, and returns its run.
func validSARIF(t *testing.T, schema gojsonschema.JSONLoader, r *report.Report) *sarif.Run {
	t.Helper()
	var out bytes.Buffer
	r.SetFingerprints()
	if err := errors.Join(r.WriteSARIF(&out), os.WriteFile("log.sarif", out.Bytes(), 0o666)); err != nil {
		t.Fatal(err)
	}
	log, err := sarif.FromBytes(out.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	if validation, err := gojsonschema.Validate(schema, gojsonschema.NewBytesLoader(out.Bytes())); err != nil {
		t.Fatal(err)
	} else if !validation.Valid() {
		t.Fatal(validation.Errors())
	}
	return log.Runs[0]
}

func TestSARIFOfAGate(t *testing.T) {
	schema, r := schema(t), awkward(t)
	first := validSARIF(t, schema, r).Results[0].PartialFingerprints["pegaaLine/v1"]
	baseline, err := report.ReadBaseline("log.sarif")
	if err = errors.Join(err, os.WriteFile("b.c", []byte("*p; // pegaa:ignore rule it is meant\n*q;\n"), 0o666)); err != nil {
		t.Fatal(err)
	}
	for line := 1; line <= 2; line++ {
		r.Findings = append(r.Findings, report.Finding{Rule: "rule", Level: report.Warning, Message: "m", Location: report.Location{File: "b.c", Line: line}})
	}
	r.Files, r.Failed, r.Shard = []string{"b.c"}, []string{"c.c"}, []byte{1}
	r.Suppress()
	r.SetFingerprints()
	r.Compare(baseline)
	run := validSARIF(t, schema, r)
	got := []any{*run.Invocations[0].ExecutionSuccessful, run.Invocations[0].ToolExecutionNotifications[0].Level, *run.Invocations[0].ToolExecutionNotifications[1].Message.Text}
	for _, result := range run.Results {
		got = append(got, *result.BaselineState, result.PartialFingerprints["pegaaLine/v1"] == first)
	}
	if diff := cmp.Diff([]any{true, "warning", "1 finding suppressed by comments.", "unchanged", true, "new", false}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestSARIF(t *testing.T) {
	schema := schema(t)
	r := awkward(t)
	r.Findings[0].Message += ": interface{} is not {0}"
	run := validSARIF(t, schema, r)
	result := run.Results[0]
	at := result.Locations[0].PhysicalLocation
	got := []any{*at.ArtifactLocation.URI, *at.Region.StartColumn, *at.Region.EndColumn, *result.Message.Text,
		len(result.CodeFlows[0].ThreadFlows[0].Locations), *run.Invocations[0].ToolExecutionNotifications[0].Message.Text}
	want := []any{"gr%C3%B6%C3%9Fe%20%231.cpp", 17, 22, "'\x1b\\]0;a\\[0\\](1)' is null: interface{{}} is not {{0}}", 2, "The search ran out of budget in 2 functions."}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
