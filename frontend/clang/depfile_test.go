package clang

import (
	"regexp"
	"strings"
	"testing"
)

func TestDepfile(t *testing.T) {
	rule := "unit: a\\ b.c \\\r\n  \\#$$.h C:\\x\\y.h \\\n  c\\\\\\ d.h\n"
	equal(t, []string{"a b.c", "#$.h", `C:\x\y.h`, `c\ d.h`}, parseDepfile(rule))
}

func FuzzDepfile(f *testing.F) {
	f.Add(`a\ b\#$$:.h`)
	beforeSpace := regexp.MustCompile(`\\* `)
	f.Fuzz(func(t *testing.T, path string) {
		parseDepfile(path)
		if path == "" || strings.ContainsAny(path, "\r\n") || strings.HasSuffix(path, `\`) {
			return // make has no spelling for these
		}
		escaped := beforeSpace.ReplaceAllStringFunc(path, func(run string) string { return run[:len(run)-1] + `\` + run })
		escaped = strings.NewReplacer("#", `\#`, "$", "$$").Replace(escaped)
		equal(t, []string{path, path}, parseDepfile("unit: "+escaped+" \\\n  "+escaped+"\n"))
	})
}
