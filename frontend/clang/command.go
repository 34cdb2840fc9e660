package clang

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
)

// A Command says how one source file is compiled.
type Command struct {
	File string   // absolute, clean
	Dir  string   // absolute; the compiler runs there
	Args []string // flags that clang takes, without the compiler, the source, outputs, optimisation
	Env  []string `json:",omitempty"` // NAME=value, for what the build sets that affects clang

	Fault string `json:",omitempty"` // why its flags are not known, so that it cannot be compiled
}

// A Job is a command with its place in a build.
type Job struct {
	Command
	ReleaseArgs []string // the build's own, if they turn assertions off
	Database    string   // that lists it; empty for a source that comes with its flags
	Objects     []string // the absolute paths of what the build makes with it, sorted
}

// ForSources returns the jobs that compile each of the files with the same flags, sorted by
// File. Relative paths start in dir.
func ForSources(files, flags []string, dir string) ([]Job, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	flags, err = expandResponseFiles(flags, dir, hostQuoting())
	if err != nil {
		return nil, err
	}
	options := splitOptions(flags)
	var jobs []Job
	for _, file := range files {
		lang := chooseLanguage(file, options, false)
		if !lang.isAnalysed() {
			return nil, fmt.Errorf("%s: this is not a C or C++ source file", file)
		}
		job := Job{Command: Command{File: absolute(dir, file), Dir: dir, Args: cleanFlags(options, lang, dir)}}
		job.enableAssertions()
		jobs = append(jobs, job)
	}
	return Distinct(jobs), nil
}

// SourcesAmong returns the sources that stand among some flags, and are dropped with them.
func SourcesAmong(flags []string) (sources []string) {
	for _, o := range splitOptions(flags) {
		if o.isInput() && IsSource(o[0]) {
			sources = append(sources, o[0])
		}
	}
	return sources
}

// pathFlags are those whose values are paths.
var pathFlags = []string{"-I", "-F", "-isystem", "-iquote", "-idirafter", "-imacros", "-isysroot", "-ivfsoverlay", "--include-directory", "--sysroot"}

// AddFlags puts some flags after those of each job, so that they have the last word. Relative paths
// in them start in dir, not in the job's folder.
func AddFlags(jobs []Job, flags []string, dir string) error {
	flags, err := expandResponseFiles(flags, dir, hostQuoting())
	options := splitOptions(flags)
	for i, o := range options {
		for _, name := range pathFlags {
			if path, ok := o.value(name); ok && o[0] != "-isystem-after" {
				options[i] = option{name, absolute(dir, path)}
			}
		}
		// The compiler looks for this one on the include path too.
		if header, ok := o.value("-include"); ok && o[0] != "-include-pch" && isRegular(absolute(dir, header)) {
			options[i] = option{"-include", absolute(dir, header)}
		}
	}
	for i := range jobs {
		if j := &jobs[i]; j.Fault == "" {
			added := cleanFlags(options, language(j.Args[1]), dir)[2:] // each starts with -x and the language
			if j.Args = slices.Concat(j.Args, added); j.ReleaseArgs != nil {
				j.ReleaseArgs = slices.Concat(j.ReleaseArgs, added)
			}
		}
	}
	return err
}

// Distinct sorts some jobs and makes one of those that have the same command, so the order that they
// came in does not matter. A file with several sets of flags keeps a job for each.
func Distinct(jobs []Job) (kept []Job) {
	slices.SortFunc(jobs, func(a, b Job) int {
		return cmp.Or(compareCommands(a.Command, b.Command), cmp.Compare(a.Database, b.Database), slices.Compare(b.ReleaseArgs, a.ReleaseArgs))
	})
	for _, job := range jobs {
		if last := len(kept) - 1; last >= 0 && compareCommands(kept[last].Command, job.Command) == 0 {
			kept[last].Objects = slices.Compact(slices.Sorted(slices.Values(slices.Concat(kept[last].Objects, job.Objects))))
		} else {
			kept = append(kept, job)
		}
	}
	return kept
}

func compareCommands(a, b Command) int {
	if a.File != b.File {
		return cmp.Compare(a.File, b.File)
	}
	return cmp.Or(cmp.Compare(a.Fault, b.Fault), slices.Compare(a.Args, b.Args), slices.Compare(a.Env, b.Env), cmp.Compare(a.Dir, b.Dir))
}
