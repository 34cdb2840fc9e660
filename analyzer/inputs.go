package analyzer

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/frontend/clang"
	"github.com/pegaa/pegaa/frontend/link"
)

const databaseName = "compile_commands.json"

// inputs are what a command line names, by kind and in order. Go packages come alone.
type inputs struct {
	Patterns []string
	Modules  []string // of LLVM IR, lifted units, or archives of them
	Jobs     []clang.Job
	Targets  []link.Target // that the jobs are linked into
	Compiler string        // its identity, if there are jobs

	compiler *clang.Compiler
	notes    []string
}

func classify(names []string, options Options) (*inputs, error) {
	in := &inputs{}
	var sources, databases []string
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		info, err := os.Stat(name)
		_, databaseErr := os.Stat(filepath.Join(name, databaseName))
		switch extension := strings.ToLower(filepath.Ext(name)); {
		case databaseErr == nil && (name != "." || len(names) > 1 || !isGoFolder(name)):
			databases = append(databases, filepath.Join(name, databaseName))
		case err == nil && info.IsDir() || extension == ".go":
			in.Patterns = append(in.Patterns, name)
		case extension == ".json":
			databases = append(databases, name)
		case clang.IsSource(name):
			sources = append(sources, name)
		case err == nil || name == "-" || extension == ".a" || extension == ".ll" || extension == ".bc" || extension == ".lifted":
			in.Modules = append(in.Modules, name)
		default:
			in.Patterns = append(in.Patterns, name)
		}
	}
	if len(in.Modules)+len(sources)+len(databases) > 0 {
		in.Modules, in.Patterns = slices.Sorted(slices.Values(append(in.Modules, in.Patterns...))), nil // which then say what is wrong with them
	} else if len(in.Patterns) == 1 && isBuildFolder(in.Patterns[0]) {
		return nil, fmt.Errorf("%s has no %s and no Go files; CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON", in.Patterns[0], databaseName)
	}
	if len(options.Flags) > 0 && len(sources)+len(databases) == 0 {
		return nil, errors.New("the flags after -- are for C and C++ sources, and none is named")
	} else if len(options.Targets) > 0 && in.Patterns != nil {
		return nil, errors.New("--target is for C and C++; in Go, name the packages")
	}
	return in, in.addJobs(sources, databases, options)
}

func isGoFolder(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool { return filepath.Ext(e.Name()) == ".go" })
}

// explain adds to an error of the go command that the user may not have meant Go at all, as with a
// build folder that is not there yet.
func (in *inputs) explain(err error) error {
	if len(in.Patterns) != 1 || strings.Contains(in.Patterns[0], "...") {
		return err
	} else if _, statErr := os.Stat(in.Patterns[0]); statErr == nil {
		return err
	}
	return fmt.Errorf("%s: no such file or folder; as a Go package: %w", in.Patterns[0], err)
}

// isBuildFolder reports whether a name is that of a folder which cannot be meant as a Go package.
func isBuildFolder(name string) bool {
	info, err := os.Stat(name)
	_, moduleErr := os.Stat(filepath.Join(name, "go.mod"))
	return err == nil && info.IsDir() && moduleErr != nil && !isGoFolder(name)
}
