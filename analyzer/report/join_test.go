package report

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestSharedCodeCountsOnce(t *testing.T) {
	at := func(line int) Location { return Location{File: "shared.c", Line: line} }
	program := func(level Level, source string, unlisted ...Location) *Report {
		return &Report{
			Findings: []Finding{{Rule: "r", Level: level, Message: "m", Location: at(1)}}, Files: []string{"shared.c", source}, Notes: []string{"A note."},
			Inventory: Inventory{Unlisted: unlisted, Exhausted: []Site{{Function: "shared"}, {Function: source}}},
		}
	}
	r := Join(program(Warning, "b.c", at(2), at(3)), program(Error, "a.c", at(1), at(2)))
	r.Group()
	var text, json strings.Builder
	if err := errors.Join(r.WriteText(&text, false), r.WriteJSON(&json)); err != nil {
		t.Fatal(err)
	}
	want := "shared.c:1: error: m [r]\n\n1 error, 0 warnings.\n2 possible findings hidden; --possible lists them.\nThe search ran out of budget in 3 functions.\nA note.\n"
	if diff := cmp.Diff(want, text.String()) + cmp.Diff([]string{"a.c", "b.c", "shared.c"}, r.Files); diff != "" || strings.Contains(json.String(), "inventory") {
		t.Errorf("(-want +got):\n%s\n%s", diff, &json)
	}
}
