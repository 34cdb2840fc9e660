package main

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pegaa/pegaa/frontend/clang/clangtest"
)

var (
	copyOfMember = regexp.MustCompile(`^\s*(copy|link) = ([^;]+);?$`)
	targetLine   = regexp.MustCompile(`(?m)^- .*`)
)

// Where a program copies an expression into a variable, the compiler has said what the expression
// means. Asking about its text must give the same answer as asking about the variable.
func TestAliasMembers(t *testing.T) {
	t.Run("go", func(t *testing.T) { checkCopies(t, "testdata/members/chain.go", "testdata/members/chain.go") })
	for _, command := range []string{"list.c clang-14", "list.c clang-22", "classes.cpp clang-19", "classes.cpp clang-22 -stdlib=libc++"} {
		t.Run(command, func(t *testing.T) {
			words := strings.Fields(command)
			source := "testdata/members/" + words[0]
			checkCopies(t, source, emitIR(t, clangtest.Need(t, words[1]), source, words[2:]...))
		})
	}
}

func checkCopies(t *testing.T, source, input string) {
	text, err := os.ReadFile(source)
	if err != nil {
		t.Fatal(err)
	}
	asked := 0
	for i, line := range strings.Split(string(text), "\n") {
		parts := copyOfMember.FindStringSubmatch(line)
		if parts == nil {
			continue
		}
		targets := func(expression string) []string {
			return targetLine.FindAllString(pegaaSays(t, "alias", input, "--at", fmt.Sprintf("%s:%d", source, i+1), expression), -1)
		}
		if got, want := targets(parts[2]), targets(parts[1]); len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s:%d: %s may point to %q, but its copy to %q", source, i+1, parts[2], got, want)
		}
		asked++
	}
	if asked == 0 {
		t.Error("nothing is copied")
	}
}
