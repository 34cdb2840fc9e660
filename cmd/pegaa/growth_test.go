package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pegaa/pegaa/frontend/clang/clangtest"
)

// Each program has one fault on its last line. The part between «» is repeated, with # for a number.
var growing = map[string]string{
	"cases of a switch": `#include <stdio.h>
int main(void) { int v = 0, x, *p = &v; if (scanf("%d", &x) != 1) return 0;
switch (x) { case 9999: p = 0; break; «case #: v = 7 * #; break;» }
return *p; }`,
	"cases before the one at fault": `#include <stdio.h>
int main(void) { int v = 0, x, *p = &v; if (scanf("%d", &x) != 1) return 0;
switch (x) { «case #: v = 7 * #; break;» case 9999: p = 0; }
return *p; }`,
	"choices that input makes": `int option(int); int main(int argc, char **argv) { int v = 0, *z = 0;
«int *p# = option(#) ? &v : 0;» «if (p#) v += *p#;»
return argc == 5 ? *z : v; }`,
	"rows of a table": `static int cell; static const struct { int key, *value; } rows[] = { «{#, &cell},» };
static int *find(int key) { for (int i = 0; i < sizeof rows / sizeof *rows; i++) if (rows[i].key == key) return rows[i].value; return 0; }
int lookup(int key) { return *find(key); }`,
	"calls of large functions": `struct box { int n[8], *p; };
static void shake(struct box *b) { for (int i = 0; i < 8; i++) { «if (b->n[i] == #) b->n[7 - i]++;» } }
static int peek(struct box *b) { shake(b); return
*b->p; } int use(struct box *b) { «shake(b);» b->p = 0; return peek(b); }`,
	"work before a double free": `#include <stdlib.h>
struct box { int n[8]; }; static void drop(struct box *b, char *text) { «if (b->n[# % 8] == #) b->n[0]++;» free(text); }
void use(struct box *b) { char *text = malloc(1); «drop(b, 0);» drop(b, text); free(text); }`,
}

func TestGrowthHidesNothing(t *testing.T) {
	clangtest.Need(t, "clang-22")
	for name, template := range growing {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, n := range []int{3, 30, 300} {
				var text strings.Builder
				for i, part := range strings.FieldsFunc(template, func(r rune) bool { return r == '«' || r == '»' }) {
					for k := 1; k == 1 || i%2 == 1 && k <= n; k++ {
						text.WriteString([]string{part, strings.ReplaceAll(part, "#", fmt.Sprint(k))}[i%2])
					}
				}
				source := filepath.Join(t.TempDir(), "grown.c")
				if err := os.WriteFile(source, []byte(text.String()), 0o666); err != nil {
					t.Fatal(err)
				}
				got := analyze(t, source)
				if !slices.ContainsFunc(got, func(m mark) bool { return m.Level == "error" && m.Line == 1+strings.Count(template, "\n") }) {
					t.Errorf("with %d, the findings are %v", n, got)
				}
			}
		})
	}
}
