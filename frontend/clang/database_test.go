package clang

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func readEntries(t *testing.T, dir string, entries ...entry) ([]Command, []string) {
	t.Helper()
	text, err := json.Marshal(entries)
	check(t, err)
	jobs, leftOut, err := parseDatabase(filepath.Join(dir, "db.json"), text)
	check(t, err)
	return commandsOf(jobs), leftOut
}

func commandsOf(jobs []Job) (commands []Command) {
	for _, job := range jobs {
		commands = append(commands, job.Command)
	}
	return commands
}

func TestApostrophes(t *testing.T) {
	for _, test := range []struct{ dir, command, want string }{
		{"/p", `cc '-DA=x y' -DB='"z"' a.c`, `-DA=x y|-DB="z"`},
		{"/p", `cc -DWHO=O'Brien "-DB=it's" -DC=\' a.c`, `-DWHO=O'Brien|-DB=it's|-DC='`},
		{"/o'b", `cc -I/o'b/inc -c /o'b/a.c`, `-I/o'b/inc`},
		{"/o'b", `cc -I/o'b/x -I/o'b/y a.c`, `-I/o'b/x|-I/o'b/y`},
		{"/o'b", `cc '-I/o'\''b/x y' "-I/o'b/z" a.c`, `-I/o'b/x y|-I/o'b/z`},
	} {
		needUnix(t)
		commands, _ := readEntries(t, "/", entry{Directory: test.dir, File: "a.c", Command: test.command})
		equal(t, test.want, strings.Join(commands[0].Args[2:], "|"))
	}
}

func TestBadQuotingFailsOneEntry(t *testing.T) {
	commands, _ := readEntries(t, t.TempDir(), entry{Directory: ".", File: "a.c", Command: `cc "-DA a.c`}, entry{Directory: ".", File: "b.c", Command: "cc b.c"})
	if len(commands) != 2 || !strings.Contains(commands[0].Fault, "badly quoted") || commands[1].Fault != "" {
		t.Errorf("got %q", commands)
	}
}

func TestCommandLines(t *testing.T) {
	dir := tree(t, map[string]string{"sub/outer": "\ufeff-DA\r\n@sub/inner -DC", "sub/inner": `"-DB=1"`})
	for line, want := range map[string]string{
		"cc -DA -c a.c":                                             "c -DA",
		"g++ -c a.c":                                                "c++",
		"clang --driver-mode=g++ a.c":                               "c++",
		"g++ -x c a.c -x none":                                      "c",
		"gcc -xc++ -c a.c":                                          "c++",
		"icx -xHost -c a.c":                                         "c",
		"ccache distcc /bin/clang++-19 -DA a.c":                     "c++ -DA",
		"distcc -DA -c a.c":                                         "c -DA",
		"env -i -u CC A=/bin/g++ sccache gcc -DA a.c":               "c -DA",
		"cmake -E env --unset=A B=1 -- icecc c++ -DA a.c":           "c++ -DA",
		"cmake -E __run_co_compile --source=a.c -- c++ -DA a.c":     "c++ -DA",
		"cc -DA a.c && cc -DB b.c":                                  "c -DA",
		"aarch64-linux-gnu-g++-12 a.c":                              "c++ --target=aarch64-linux-gnu",
		"x86_64-w64-mingw32-gcc-posix --target=i686-linux a.c":      "c --target=x86_64-w64-mingw32 --target=i686-linux",
		"cc -DNDEBUG -D QT_NO_DEBUG=1 -Wp,-DNDEBUG -DNDEBUGGER a.c": "c -DNDEBUGGER",
		"musl-gcc a.c":                                              "c",
		`C:\mingw\bin\arm-none-eabi-gcc.exe -Ia\b -DA=\"x\" a.c`:    `c --target=arm-none-eabi -Ia\b -DA="x"`,
		"cc @sub/outer @a.c.o.modmap a.c":                           "c -DA -DB=1 -DC",
	} {
		t.Run(line, func(t *testing.T) {
			commands, _ := readEntries(t, dir, entry{Directory: ".", File: "a.c", Command: line})
			equal(t, []Command{{File: filepath.Join(dir, "a.c"), Dir: dir, Args: strings.Fields("-x " + want)}}, commands)
		})
	}
}

func TestWrappersSetFolderAndEnvironment(t *testing.T) {
	dir := t.TempDir()
	commands, _ := readEntries(t, dir, entry{
		Directory: dir, File: "a.c", Command: "ignored", Arguments: strings.Fields("cd gcc && env CPATH=inc LANG=C cc ../a.c"),
	})
	equal(t, []Command{{File: filepath.Join(dir, "a.c"), Dir: filepath.Join(dir, "gcc"), Args: []string{"-x", "c"}, Env: []string{"CPATH=inc"}}}, commands)
}

func TestLeftOut(t *testing.T) {
	needUnix(t)
	dir := tree(t, map[string]string{"loop": "@loop"})
	entries := []entry{{Directory: `C:\b`, File: "w.c", Command: "gcc w.c"}}
	for _, line := range []string{
		"cc z.c", "cc z.c", "cc -DB a.c", "cc -DA a.c", "cc @loop b.S", "cc a.s", "gfortran " + dir + "/a.f90",
		"cl.exe /Ic++ m.c", "c++ -x c++-header p.cxx", "cc @loop r.c",
	} {
		words := strings.Fields(line)
		entries = append(entries, entry{Directory: dir, File: words[len(words)-1], Arguments: words})
	}
	for range 2 {
		commands, leftOut := readEntries(t, dir, entries...)
		equal(t, []Command{
			{File: dir + "/a.c", Dir: dir, Args: []string{"-x", "c", "-DA"}},
			{File: dir + "/a.c", Dir: dir, Args: []string{"-x", "c", "-DB"}},
			{File: dir + "/r.c", Dir: dir, Fault: "cannot read its flags: " + dir + "/loop: the response files are too many or too large, or name each other"},
			{File: dir + "/z.c", Dir: dir, Args: []string{"-x", "c"}},
		}, commands)
		equal(t, []string{
			"Left out 1 entry for Fortran (a.f90).",
			"Left out 1 entry for MSVC's cl or clang-cl, whose flags are not understood (m.c).",
			"Left out 2 entries for assembly (such as a.s).",
			"Left out 1 entry for paths of another operating system (w.c).",
			"Left out 1 entry for precompiled headers (p.cxx).",
		}, leftOut)
		slices.Reverse(entries)
	}
}

const goodEntry = `{"directory": ".", "file": "a.c", "command": "cc a.c"}`

var badDatabases = map[string]string{
	"":                                    "db.json: the compilation database is empty",
	"[]":                                  "db.json: the compilation database is empty",
	"\n{}":                                "db.json:2: a compilation database must be a JSON array",
	"[\n" + goodEntry + ",\n]":            "db.json:3: this is not valid JSON",
	"[\n" + goodEntry:                     "db.json:2: this is not valid JSON",
	"[\n" + goodEntry + ",\n7]":           "db.json:3: an entry must be a JSON object",
	`[{"arguments": [1]}]`:                `db.json:1: "arguments" must be an array of strings`,
	`[{"command": ["cc"]}]`:               `"command" must be a string`,
	`[null]`:                              `no "file"`,
	`[{"file": "a.c"}]`:                   `no "directory"`,
	`[{"file": "a.c", "directory": "."}]`: `neither "arguments" nor "command"`,
	`[{"file": "a.s", "directory": ".", "command": "as"}]`: "no entry can be analysed. Left out 1 entry for assembly",
}

func TestBadDatabases(t *testing.T) {
	for text, want := range badDatabases {
		_, _, err := parseDatabase("db.json", []byte(text))
		failsWith(t, err, want)
	}
	_, _, err := ReadDatabase(filepath.Join(t.TempDir(), "lost.json"))
	failsWith(t, err, "lost.json: ")
}

func TestEncodings(t *testing.T) {
	text := "\ufeff[\r\n" + goodEntry + "\r\n]\r\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(text)
	check(t, err)
	for _, text := range []string{text, wide} {
		commands, _, err := ReadDatabase(filepath.Join(tree(t, map[string]string{"db.json": text}), "db.json"))
		check(t, err)
		equal(t, 1, len(commands))
	}
}

func TestParentOfLink(t *testing.T) {
	needUnix(t)
	dir := tree(t, map[string]string{"usr/bin/sub/a": ""})
	check(t, os.Symlink("usr/bin", dir+"/bin"))
	equal(t, dir+"/usr/a.h", absolute(dir, "bin/../a.h"))
	equal(t, dir+"/bin/a.h", absolute(dir, "bin/sub/../a.h"))
}
