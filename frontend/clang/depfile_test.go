package clang

import "testing"

func TestDepfile(t *testing.T) {
	rule := "unit: a\\ b.c \\\r\n  \\#$$.h C:\\x\\y.h \\\n  c\\\\\\ d.h\n"
	equal(t, []string{"a b.c", "#$.h", `C:\x\y.h`, `c\ d.h`}, parseDepfile(rule))
}
