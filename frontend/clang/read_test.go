package clang

import (
	"slices"
	"strings"
	"testing"
)

func TestProbedHeaders(t *testing.T) {
	const computed = "?"
	for text, want := range map[string]string{
		"#if __has_include(<a/b.h>) || __has_include_next ( \"c.h\" )":                  "a/b.h c.h",
		"#if 1 && \\\r\n __has_include /* ( */ (\\\n\"a//b.h\") // __has_include(X(y))": "a//b.h",
		"#if defined(__has_include) && defined __has_include\n#ifdef __has_include":     "",
		"#ifndef __has_include\n#define __has_include(x) 0":                             "",
		"/* Use\n * __has_include(SOME thing) here */":                                  "",
		"#define HAS(x) __has_include(x)\n#if HAS(<a.h>) && defined(HAS)":               "a.h",
		"#define HAS(...) __has_include(__VA_ARGS__)\n#if HAS(\"a.h\")":                 "a.h",
		"#define HAS __has_include\n#if HAS(<a.h>)":                                     "a.h",
		"#define A B\n#define B <b.h>\n#define B A\n#if __has_include(A)":               "b.h",
		"#if __has_include(FLAG)":                                                       "flag.h",
		"#if __has_embed(\"a.bin\" limit(1))":                                           "a.bin",
		"#define S(x) #x\n#if __has_include(S(a.h))":                                    computed,
		"#define DIR lib\n#if __has_include(<DIR/a.h>)":                                 "DIR/a.h",
		"#define DIR lib\n#define A <DIR/a.h>\n#if __has_include(A)":                    computed,
		"#define A S(a.h)\n#if __has_include(A)":                                        computed,
		"#define HAS(x) __has_include(<lib/x.h>)\n#if HAS(a)":                           computed,
		"#define HAS(x) __has_include(#x)\n#if HAS(a.h)":                                computed,
		"#define HAS(x, y) __has_include(y)\n#if HAS(1, <a.h>)":                         computed,
	} {
		names, ok := probedHeaders([]*header{{text: definitions([]string{`-DFLAG="flag.h"`})}, {text: []byte(text)}})
		if !ok {
			names = []string{computed}
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzProbedHeaders(f *testing.F) {
	f.Add("#define HAS(x) __has_include(x)\n#define A <a.h>\n#if HAS(A)\n")
	f.Fuzz(func(t *testing.T, text string) {
		names, _ := probedHeaders([]*header{{text: []byte(text)}, {text: []byte(`#if __has_include("known.h")`)}})
		if !slices.Contains(names, "known.h") {
			t.Errorf("another file hides a name: got %q", names)
		}
	})
}
