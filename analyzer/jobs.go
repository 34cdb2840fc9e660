package analyzer

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/pegaa/pegaa/frontend/clang"
	"github.com/pegaa/pegaa/frontend/link"
	"github.com/pegaa/pegaa/frontend/textfile"
)

// addJobs works out what to compile. A source that a database lists takes its flags from there, and
// the database's other sources are then left out.
func (in *inputs) addJobs(sources, databases []string, options Options) error {
	if len(databases) == 0 && len(options.Flags) == 0 && !options.isHermetic {
		databases = in.databasesNear(sources, options.Dir)
	}
	var leftOut []string
	for _, path := range databases {
		jobs, notes, err := clang.ReadDatabase(path)
		if err != nil {
			return err
		}
		in.Jobs, leftOut = append(in.Jobs, jobs...), append(leftOut, notes...)
	}
	in.Jobs = clang.Distinct(in.Jobs)
	listed, unlisted := jobsOf(sources, in.Jobs)
	if count := len(in.Jobs); len(listed) > 0 {
		in.Jobs, leftOut = listed, nil
		if len(listed) < count {
			leftOut = []string{fmt.Sprintf("Left out %d of the database's %d commands, which are not for the named sources.", count-len(listed), count)}
		}
	}
	if in.notes = append(in.notes, leftOut...); len(databases) > 0 && len(unlisted) > 0 {
		in.notes = append(in.notes, fmt.Sprintf("Compiled without the build's flags, since no database lists them: %s.", someOf(unlisted)))
	}
	if stray := slices.DeleteFunc(clang.SourcesAmong(options.Flags), func(name string) bool { return slices.Contains(sources, name) }); len(stray) > 0 {
		return fmt.Errorf("%s: name sources before --; only the compiler's flags come after it", someOf(stray))
	}
	if err := clang.AddFlags(in.Jobs, options.Flags, options.Dir); err != nil {
		return err
	}
	jobs, err := clang.ForSources(unlisted, options.Flags, options.Dir)
	if in.Jobs = append(in.Jobs, jobs...); err != nil || len(in.Jobs) == 0 {
		return err
	}
	if in.Targets, err = clang.ReadTargets(in.Jobs); err != nil {
		in.Targets, in.notes = nil, append(in.notes, fmt.Sprintf("The programs were formed by their symbols, since the build's links cannot be read: %v.", err))
	}
	if err := in.keepTargets(options.Targets, sources); err != nil {
		return err
	}
	if in.compiler, err = clang.FindCompiler(options.Clang); err == nil {
		in.Compiler = in.compiler.Identity()
	}
	return err
}

// jobsOf returns the jobs for some sources, and the sources that have none.
func jobsOf(sources []string, jobs []clang.Job) (listed []clang.Job, unlisted []string) {
	byFile := map[string][]clang.Job{}
	for i := 0; len(sources) > 0 && i < len(jobs); i++ {
		file := textfile.RealPath(jobs[i].File)
		byFile[file] = append(byFile[file], jobs[i])
	}
	for _, source := range sources {
		if found := byFile[textfile.RealPath(source)]; found != nil {
			listed = append(listed, found...)
		} else {
			unlisted = append(unlisted, source)
		}
	}
	return clang.Distinct(listed), unlisted
}

// databasesNear finds, for each source, the nearest database that lists it: in a folder from its own up to
// the top of the repository, or in build there.
func (in *inputs) databasesNear(sources []string, workDir string) (found []string) {
	listings := map[string]map[string]bool{}
	lists := func(database, source string) bool {
		if listings[database] == nil {
			jobs, _, err := clang.ReadDatabase(database)
			if err != nil && !errors.Is(err, os.ErrNotExist) {
				in.notes = append(in.notes, fmt.Sprintf("No flags were taken from %v.", err))
			}
			listings[database] = map[string]bool{}
			for _, job := range jobs {
				listings[database][textfile.RealPath(job.File)] = true
			}
		}
		return listings[database][source]
	}
	for _, source := range sources {
		path, _ := filepath.Abs(source)
		near, file := placesOfDatabase(filepath.Dir(path)), textfile.RealPath(path)
		if i := slices.IndexFunc(near, func(database string) bool { return lists(database, file) }); i >= 0 && !slices.Contains(found, near[i]) {
			found, in.notes = append(found, near[i]), append(in.notes, fmt.Sprintf("The flags come from %s.", relative(workDir, near[i])))
		}
	}
	return found
}

func placesOfDatabase(dir string) (paths []string) {
	for ; ; dir = filepath.Dir(dir) {
		paths = append(paths, filepath.Join(dir, databaseName), filepath.Join(dir, "build", databaseName))
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil || filepath.Dir(dir) == dir {
			return paths
		}
	}
}

// keepTargets drops the jobs that the targets with some names cannot need, and names the inputs of the user's that go with them.
func (in *inputs) keepTargets(names, sources []string) error {
	if len(names) == 0 || len(in.Targets) == 0 {
		return nil
	}
	selected, err := link.Select(in.Targets, names)
	if err != nil {
		return err
	}
	needed, jobs := link.Reach(in.Targets, selected), in.Jobs
	in.Jobs = nil
	renumbered := map[int]int{}
	for i, job := range jobs {
		if needed[i] {
			renumbered[i], in.Jobs = len(in.Jobs), append(in.Jobs, job)
		}
	}
	if len(in.Jobs) == 0 {
		return link.NothingIn(in.Targets[selected[0]])
	}
	if _, foreign := jobsOf(sources, in.Jobs); len(foreign)+len(in.Modules) > 0 {
		in.notes = append(in.notes, fmt.Sprintf("Left out what the build does not link into the target: %s.", someOf(append(foreign, in.Modules...))))
		in.Modules = nil
	}
	for i := range in.Targets {
		t := &in.Targets[i]
		t.Inputs = slices.DeleteFunc(t.Inputs, func(input link.Input) bool { return !input.IsTarget && !needed[input.Index] })
		for k, input := range t.Inputs {
			if !input.IsTarget {
				t.Inputs[k].Index = renumbered[input.Index]
			}
		}
	}
	return nil
}
