package clang

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/frontend/textfile"
)

// A step is a command of a build that may be a link.
type step struct {
	output   string   // absolute
	dir      string   // that its words start in
	operands []string // the files that it is sure to be given
	words    func() []string
	isAlias  bool // it only gives its operands another name
	isLink   bool // its rule says so, even if it is given only libraries
}

// readSteps finds the build that some jobs are of, and reads what it does besides compiling: from
// Ninja's manifest, or from the scripts that CMake writes for Make.
func readSteps(jobs []Job) (steps []step, err error) {
	seen := map[string]bool{}
	for _, job := range jobs {
		for dir := job.Dir; len(job.Objects) > 0 && !seen[dir]; dir = filepath.Dir(dir) {
			var found []step
			var problem error
			if seen[dir] = true; dir == job.Dir && isRegular(filepath.Join(dir, "build.ninja")) {
				found, problem = ninjaSteps(dir)
			} else if list := filepath.Join(dir, "CMakeFiles", "TargetDirectories.txt"); isRegular(list) {
				found, problem = makeSteps(list)
			}
			steps, err = append(steps, found...), errors.Join(err, problem)
		}
	}
	return steps, err
}

// linkRule matches the rules by which CMake and Meson link.
var linkRule = anyOf(`*_LINKER*`)

func ninjaSteps(dir string) (steps []step, err error) {
	r := newNinjaReader(dir)
	if err := r.read("build.ninja"); err != nil {
		return nil, err
	}
	for _, e := range r.edges {
		isAlias := e.rule == "phony" || strings.Contains(e.rule, "SYMLINK")
		if len(e.outputs) == 0 || strings.HasPrefix(e.rule, "CUSTOM_COMMAND") || e.rule == "SHSYM" { // those read what is linked
			continue
		}
		for _, output := range e.outputs {
			steps = append(steps, step{output: absolute(dir, output), dir: dir, operands: e.inputs, isAlias: isAlias, isLink: linkRule.MatchString(e.rule), words: func() (words []string) {
				for _, value := range e.bindings {
					split, _ := hostQuoting().split(r.expand(value)) // what is no command line names no library
					words = append(words, split...)
				}
				return slices.Concat(e.inputs, words, e.implicit)
			}})
			if !isAlias {
				break
			}
		}
	}
	return steps, nil
}

// makeSteps reads link.txt in each folder of a list.
func makeSteps(list string) (steps []step, err error) {
	text, err := textfile.Read(list, maxBuildFile)
	for folder := range strings.Lines(string(text)) {
		folder = strings.TrimRight(folder, "\r\n")
		if path := filepath.Join(folder, "link.txt"); isRegular(path) {
			script, readErr := textfile.Read(path, maxBuildFile)
			found, splitErr := scriptSteps(string(script), filepath.Dir(filepath.Dir(folder)))
			if problem := errors.Join(readErr, splitErr); problem != nil {
				return nil, describe(path, problem)
			}
			for _, s := range found {
				alias := filepath.Join(s.dir, strings.TrimSuffix(filepath.Base(folder), ".dir"))
				steps = append(steps, s, step{output: alias, dir: s.dir, operands: []string{s.output}, isAlias: true})
			}
		}
	}
	return steps, err
}

// scriptSteps returns the calls of a linker or an archiver. Several lines may add to one archive.
func scriptSteps(script, dir string) (steps []step, err error) {
	for line := range strings.Lines(script) {
		words, err := hostQuoting().split(line)
		if err == nil {
			words, err = expandResponseFiles(words, dir, hostQuoting())
		}
		if err != nil {
			return nil, err
		}
		at := slices.Index(words, "-o") + 1
		if at == 0 {
			at = slices.IndexFunc(words, archiveName.MatchString)
		}
		if at > 0 && at < len(words) {
			output, operands := absolute(dir, words[at]), slices.Delete(words, at, at+1)
			steps = append(steps, step{output: output, dir: dir, operands: operands, isLink: true, words: func() []string { return operands }})
		}
	}
	return steps, nil
}
