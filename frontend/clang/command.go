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

// ForSources returns the commands that compile each of the files with the same flags, sorted by
// File. Relative paths start in dir.
func ForSources(files, flags []string, dir string) ([]Command, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	flags, err = expandResponseFiles(flags, dir, hostQuoting())
	if err != nil {
		return nil, err
	}
	options := splitOptions(flags)
	var commands []Command
	for _, file := range files {
		lang := chooseLanguage(file, options, false)
		if !lang.isAnalysed() {
			return nil, fmt.Errorf("%s: this is not a C or C++ source file", file)
		}
		commands = append(commands, Command{File: absolute(dir, file), Dir: dir, Args: cleanFlags(options, lang, dir)})
	}
	commands, _ = oneForEachFile(commands)
	return commands, nil
}

// oneForEachFile sorts the commands and keeps each file's first, so the order that they came in
// does not matter. It also returns the files of the others, unless they were the same command.
func oneForEachFile(commands []Command) (kept []Command, repeated []string) {
	slices.SortFunc(commands, compareCommands)
	for _, command := range slices.CompactFunc(commands, func(a, b Command) bool { return compareCommands(a, b) == 0 }) {
		if len(kept) > 0 && kept[len(kept)-1].File == command.File {
			repeated = append(repeated, command.File)
		} else {
			kept = append(kept, command)
		}
	}
	return kept, repeated
}

func compareCommands(a, b Command) int {
	if a.File != b.File {
		return cmp.Compare(a.File, b.File)
	}
	return cmp.Or(cmp.Compare(a.Fault, b.Fault), slices.Compare(a.Args, b.Args), slices.Compare(a.Env, b.Env), cmp.Compare(a.Dir, b.Dir))
}
