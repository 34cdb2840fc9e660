package clang

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// An entry is an element of a compilation database.
type entry struct {
	Directory string   `json:"directory"`
	File      string   `json:"file"`
	Arguments []string `json:"arguments"`
	Command   string   `json:"command"`
}

// An omission is why an entry is not analysed.
type omission struct {
	kind    string // ends the sentence "Left out 2 entries for"
	example string
}

var (
	windowsPath    = regexp.MustCompile(`^"?([A-Za-z]:[\\/]|\\\\)`)
	windowsProgram = regexp.MustCompile(`(?i)^([^/\s"']\S*\.exe|"[^/"][^"]*\.exe")\s`)
)

// quoting tells from the entry which system wrote it, since the format does not say.
func (e entry) quoting() quoting {
	if windowsPath.MatchString(e.Directory) || windowsPath.MatchString(e.Command) || windowsProgram.MatchString(e.Command) {
		return windowsQuoting
	}
	return posixQuoting
}

// words checks that the entry is complete, and returns its command line.
func (e entry) words() ([]string, error) {
	switch {
	case e.File == "":
		return nil, errors.New(`the entry has no "file"`)
	case e.Directory == "":
		return nil, errors.New(`the entry has no "directory"`)
	case len(e.Arguments) > 0:
		return e.Arguments, nil
	case strings.TrimSpace(e.Command) == "":
		return nil, errors.New(`the entry has neither "arguments" nor "command"`)
	}
	words, err := e.quoting().split(e.Command)
	if err != nil {
		return nil, fmt.Errorf(`"command" is badly quoted: %w`, err)
	}
	return words, nil
}

// translate turns the entry, with its words, into a command. The database is in the folder home.
func (e entry) translate(words []string, home string) (Command, *omission) {
	dir := absolute(home, e.Directory)
	call := unwrap(words, dir)
	switch {
	case call.isMSVC():
		return Command{}, &omission{"MSVC's cl or clang-cl, whose flags are not understood", e.File}
	case !filepath.IsAbs(e.Directory) && (windowsPath.MatchString(e.Directory) || e.Directory[0] == '/'):
		return Command{}, &omission{"paths of another operating system", e.File}
	case slices.Contains(call.args, "-cc1"):
		return Command{}, &omission{"clang's calls of itself (-cc1)", e.File}
	}
	args, err := expandResponseFiles(call.args, call.dir, e.quoting())
	if err != nil {
		args = call.args // which still tell whether it is C or C++
	}
	if target := call.target(); target != "" {
		args = slices.Concat([]string{"--target=" + target}, args) // first, so that a flag overrides it
	}
	file, options := absolute(dir, e.File), splitOptions(args)
	lang := chooseLanguage(file, options, cxxName.MatchString(call.compiler))
	if !lang.isAnalysed() {
		return Command{}, &omission{lang.description(), e.File}
	}
	if err != nil { // to leave it out would let a gate pass code that it has not seen
		return Command{File: file, Dir: call.dir, Fault: "cannot read its flags: " + err.Error()}, nil
	}
	return Command{File: file, Dir: call.dir, Args: cleanFlags(options, lang, call.dir), Env: call.env}, nil
}
