package clang

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/frontend/link"
)

var (
	archiveName = anyOf(`*.a *.lib`)
	sharedName  = anyOf(`*.so *.so.* *.dylib *.dll`)
	// CMake keeps the objects of a target in a folder of its name.
	objectFolder = regexp.MustCompile(`/CMakeFiles/([^/]+)\.dir/`)
)

// A targetReader turns the steps of a build into targets.
type targetReader struct {
	files   map[string]link.Input // what each object and each library is, by its path
	targets []link.Target
}

// ReadTargets returns what the build of some jobs links, as far as it says so. Its units are indexes of the jobs.
func ReadTargets(jobs []Job) ([]link.Target, error) {
	steps, err := readSteps(jobs)
	r := &targetReader{files: map[string]link.Input{}}
	for i, job := range jobs {
		for _, object := range job.Objects {
			r.files[object] = link.Input{Index: i}
		}
	}
	links := r.findLinks(steps)
	r.addAliases(steps)
	for _, s := range links {
		target := r.files[s.output].Index
		r.targets[target].Inputs = append(r.targets[target].Inputs, r.inputs(s, target)...)
	}
	if len(r.targets) > 0 {
		r.addObjectLibraries(jobs)
	}
	return r.targets, err
}

// findLinks makes a target for each step that links. A build that is given none of the objects has nothing to say of them.
func (r *targetReader) findLinks(steps []step) (links []step) {
	hasObjects := func(s step) bool {
		return !s.isAlias && slices.ContainsFunc(s.operands, func(path string) bool {
			in, ok := r.files[absolute(s.dir, path)]
			return ok && !in.IsTarget
		})
	}
	if !slices.ContainsFunc(steps, hasObjects) {
		return nil
	}
	for _, s := range steps {
		known, isKnown := r.files[s.output]
		if isKnown && !known.IsTarget || !s.isLink && !hasObjects(s) {
			continue
		}
		if links = append(links, s); !isKnown {
			r.files[s.output] = link.Input{Index: len(r.targets), IsTarget: true}
			r.targets = append(r.targets, newTarget(filepath.Base(s.output)))
		}
	}
	return links
}

func newTarget(file string) link.Target {
	t, stem := link.Target{}, strings.TrimSuffix(file, ".exe")
	switch {
	case archiveName.MatchString(file) || filepath.Ext(file) == ".o":
		t.Kind = link.Archive
	case sharedName.MatchString(file):
		t.Kind = link.SharedLibrary
	}
	if t.Kind != link.Executable {
		stem, _, _ = strings.Cut(strings.TrimSuffix(file, filepath.Ext(file)), ".so")
		stem = strings.TrimPrefix(stem, "lib")
	}
	t.Names = slices.Compact([]string{stem, file})
	return t
}

// addAliases gives the targets their other names. CMake's own name for one is the first that is no file's.
func (r *targetReader) addAliases(steps []step) {
	for range 2 { // a name may lead to a symbolic link
		for _, s := range steps {
			if !s.isAlias || len(s.operands) != 1 {
				continue
			}
			in, name := r.files[absolute(s.dir, s.operands[0])], filepath.Base(s.output)
			if _, isKnown := r.files[s.output]; !in.IsTarget || isKnown || name == "all" {
				continue
			}
			if t := &r.targets[in.Index]; sharedName.MatchString(name) || archiveName.MatchString(name) {
				r.files[s.output], t.Names = in, append(t.Names, name)
			} else if !slices.Contains(t.Names, name) {
				t.Names = append(t.Names, name)
			}
		}
	}
}

// inputs returns the objects and the libraries that a link is given, in order.
func (r *targetReader) inputs(s step, target int) (inputs []link.Input) {
	var words []string
	for _, word := range s.words() {
		if list, ok := strings.CutPrefix(word, "-Wl,"); ok {
			words = append(words, strings.Split(list, ",")...)
		} else if word != "-Xlinker" {
			words = append(words, word)
		}
	}
	seen, isWhole := map[link.Input]bool{}, false
	for i, word := range words {
		isWhole = (isWhole || word == "--whole-archive" || word == "-all_load") && word != "--no-whole-archive"
		in, ok := r.files[absolute(s.dir, word)]
		if name, isLibrary := strings.CutPrefix(word, "-l"); isLibrary {
			in, ok = r.library(name, words, s.dir)
		}
		if ok && (!in.IsTarget || in.Index != target) {
			// A partial link is an object, and is not searched.
			in.IsWhole = in.IsTarget && (isWhole || i > 0 && words[i-1] == "-force_load" || filepath.Ext(word) == ".o")
			if !seen[in] {
				seen[in], inputs = true, append(inputs, in)
			}
		}
	}
	return inputs
}

// library finds the target that -l names, in the folders that -L does.
func (r *targetReader) library(name string, words []string, dir string) (link.Input, bool) {
	for _, word := range words {
		folder, ok := strings.CutPrefix(word, "-L")
		for _, extension := range []string{".so", ".dylib", ".a"} {
			if in, found := r.files[absolute(dir, filepath.Join(folder, "lib"+name+extension))]; ok && found {
				return in, true
			}
		}
	}
	return link.Input{}, false
}

// addObjectLibraries puts CMake's name for each target first, and makes targets of those that link nothing.
func (r *targetReader) addObjectLibraries(jobs []Job) {
	objects := map[string][]link.Input{}
	for i, job := range jobs {
		for _, object := range job.Objects {
			if match := objectFolder.FindStringSubmatch(filepath.ToSlash(object)); match != nil {
				objects[match[1]] = append(objects[match[1]], link.Input{Index: i})
			}
		}
	}
	isLinked := map[string]bool{}
	for i := range r.targets {
		t := &r.targets[i]
		for k, name := range t.Names {
			if objects[name] != nil && slices.Contains(t.Inputs, objects[name][0]) {
				isLinked[name], t.Names[0], t.Names[k] = true, name, t.Names[0]
			}
		}
	}
	// A static and a shared library often have files of one name, which is that of only one of the targets.
	for i := range r.targets {
		t := &r.targets[i]
		t.Names = append(t.Names[:1], slices.DeleteFunc(t.Names[1:], func(name string) bool { return objects[name] != nil })...)
	}
	for _, name := range slices.Sorted(maps.Keys(objects)) {
		if !isLinked[name] {
			r.targets = append(r.targets, link.Target{Names: []string{name}, Kind: link.Archive, Inputs: objects[name]})
		}
	}
}
