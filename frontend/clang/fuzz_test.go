package clang

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// FuzzBuildText gives one text to each parser of what a build writes.
func FuzzBuildText(f *testing.F) {
	for _, text := range []string{"[" + goodEntry + "]", `a\ b\#$$:.h`, `a\\"b c\|""`, manifest, archiveOf("//", "long.o/\n", "/0", "x", "#1/3", "a.oyz")} {
		f.Add(text)
	}
	for text := range badDatabases {
		f.Add(text)
	}
	for _, test := range flagTests {
		f.Add(test.flags)
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		checkDatabase(t, dir, text)
		checkFlags(t, dir, text)
		checkDepfile(t, text)
		checkLinks(t, dir, text)
		checkArchive(t, text)
		checkWindowsQuoting(t, text)
	})
}

func checkDatabase(t *testing.T, dir, text string) {
	if strings.Contains(text, "@") {
		return // it would read files outside the test's folder
	}
	commands, _, err := parseDatabase(filepath.Join(dir, "db.json"), []byte(text))
	if (err == nil) == (len(commands) == 0) {
		t.Errorf("%d commands, and the error %v", len(commands), err)
	}
	for _, command := range commands {
		if !filepath.IsAbs(command.File) || !filepath.IsAbs(command.Dir) || command.File != filepath.Clean(command.File) {
			t.Errorf("bad paths in %q", command)
		}
	}
}

func checkLinks(t *testing.T, dir, text string) {
	r := newNinjaReader(dir)
	r.parse(text)
	for _, e := range r.edges {
		if e.rule == "" && len(e.inputs)+len(e.implicit) > 0 && !strings.Contains(text, "$") {
			t.Errorf("%q has inputs, and no rule", e)
		}
	}
	if !strings.Contains(text, "@") {
		_, _ = scriptSteps(text, dir)
	}
}

func checkArchive(t *testing.T, text string) {
	members, _ := parseArchive([]byte(text))
	for _, m := range members {
		if !strings.Contains(text, m.Name) || !strings.Contains(text, string(m.Data)) {
			t.Errorf("the member %q is not in the archive", m)
		}
	}
}

// checkFlags checks that Compile groups the words as the cleaning did: or else a value would be a flag.
func checkFlags(t *testing.T, dir, line string) {
	args := cleanFlags(splitOptions(unwrap(strings.Split("cc "+line, " "), dir).args), languageC, dir)
	var again []string
	for _, kept := range splitFlags(splitOptions(args)) {
		if !cmp.Or(kept.isWanted(), slices.Contains([]string{"-x", "-include"}, kept.option[0])) {
			t.Errorf("%q has %q", args, kept.option)
		}
		again = append(again, kept.words()...)
	}
	equal(t, args, again)
}

var beforeSpace, beforeQuote = regexp.MustCompile(`\\* `), regexp.MustCompile(`\\*"`)

// escapeLast doubles a run of backslashes, and escapes the character that ends it.
func escapeLast(run string) string { return run[:len(run)-1] + `\` + run }

func checkDepfile(t *testing.T, path string) {
	parseDepfile(path)
	if path == "" || strings.ContainsAny(path, "\r\n") || strings.HasSuffix(path, `\`) {
		return // make has no spelling for these
	}
	escaped := strings.NewReplacer("#", `\#`, "$", "$$").Replace(beforeSpace.ReplaceAllStringFunc(path, escapeLast))
	equal(t, []string{path, path}, parseDepfile("unit: "+escaped+" \\\n  "+escaped+"\n"))
}

func checkWindowsQuoting(t *testing.T, text string) {
	splitWindows(text)
	words, line := strings.Split(text, "|"), ""
	for _, word := range words {
		line += ` "` + strings.TrimSuffix(beforeQuote.ReplaceAllStringFunc(word+`"`, escapeLast), `\"`) + `"`
	}
	equal(t, words, splitWindows(line))
}
