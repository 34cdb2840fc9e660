package clang

import (
	"cmp"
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
	Output    string   `json:"output"`
}

// An omission is why an entry is not analysed.
type omission struct {
	kind    string // ends the sentence "Left out 2 entries for"
	example string // without its folder, which would tie a report to one checkout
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

// words checks that the entry is complete, and returns its command line. One that cannot be split is
// a fault of that entry alone.
func (e entry) words() (words []string, fault, err error) {
	switch {
	case e.File == "":
		return nil, nil, errors.New(`the entry has no "file"`)
	case e.Directory == "":
		return nil, nil, errors.New(`the entry has no "directory"`)
	case len(e.Arguments) > 0:
		return e.Arguments, nil, nil
	case strings.TrimSpace(e.Command) == "":
		return nil, nil, errors.New(`the entry has neither "arguments" nor "command"`)
	}
	words, fault = e.quoting().split(e.Command)
	if e.quoting() == posixQuoting && (fault != nil || e.hasBareApostrophe(words)) {
		words, fault = posixQuoting.split(escapeApostrophes(e.Command))
	}
	if fault != nil {
		return strings.Fields(e.Command), fmt.Errorf(`"command" is badly quoted: %w`, fault), nil
	}
	return words, nil, nil
}

// hasBareApostrophe reports whether a shell, which gives some words, has taken an apostrophe in a path for
// a quote. The format gives it no meaning, but most tools write their commands for a shell.
func (e entry) hasBareApostrophe(words []string) bool {
	return slices.ContainsFunc(strings.Split(e.Directory+"/"+e.File, "/"), func(name string) bool {
		return strings.Contains(name, "'") && strings.Count(e.Command, name) > strings.Count(strings.Join(words, " "), name)
	})
}

// translate turns the entry, with its words, into a job. The database is in the folder home.
func (e entry) translate(words []string, fault error, home string) (Job, *omission) {
	dir := absolute(home, e.Directory)
	call := unwrap(words, dir)
	switch {
	case call.isMSVC():
		return Job{}, &omission{"MSVC's cl or clang-cl, whose flags are not understood", baseName(e.File)}
	case !filepath.IsAbs(e.Directory) && (windowsPath.MatchString(e.Directory) || e.Directory[0] == '/'):
		return Job{}, &omission{"paths of another operating system", baseName(e.File)}
	case slices.Contains(call.args, "-cc1"):
		return Job{}, &omission{"clang's calls of itself (-cc1)", baseName(e.File)}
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
		return Job{}, &omission{lang.description(), baseName(e.File)}
	}
	job := Job{Command: Command{File: file, Dir: call.dir}}
	if i := slices.IndexFunc(options, func(o option) bool { return o[0] == "-o" }); i >= 0 {
		job.Objects = []string{absolute(call.dir, options[i][1])}
	} else if e.Output != "" { // second, since CMake gives it from the top of the build
		job.Objects = []string{absolute(dir, e.Output)}
	}
	if err = cmp.Or(fault, err); err != nil { // to leave it out would let a gate pass code that it has not seen
		job.Fault = "cannot read its flags: " + err.Error()
	} else {
		job.Args, job.Env = cleanFlags(options, lang, call.dir), call.env
		job.enableAssertions()
	}
	return job, nil
}
