package clang

import (
	"path/filepath"
	"strings"
)

// A language is named as after -x.
type language string

const (
	languageC   language = "c"
	languageCXX language = "c++"
)

// IsSource reports whether a file's extension is that of a C or C++ source.
func IsSource(path string) bool {
	return languageOf(path).isAnalysed()
}

func (l language) isAnalysed() bool {
	return l == languageC || l == languageCXX
}

func languageOf(path string) language {
	extension := filepath.Ext(path)
	if extension == ".C" {
		return languageCXX
	}
	switch strings.ToLower(extension) {
	case ".c":
		return languageC
	case ".cc", ".cp", ".cpp", ".cxx", ".c++":
		return languageCXX
	case ".h", ".hh", ".hpp", ".hxx":
		return "c-header"
	case ".cppm", ".ccm", ".cxxm", ".ixx":
		return "c++-module"
	case ".s", ".sx", ".asm", ".nasm":
		return "assembler"
	case ".f", ".for", ".ftn", ".fpp", ".f77", ".f90", ".f95", ".f03", ".f08":
		return "f95"
	case ".m", ".mm":
		return "objective-c"
	case ".cu", ".hip":
		return "cuda"
	}
	return ""
}

// description names the files of a language that is not analysed.
func (l language) description() string {
	switch name := string(l); {
	case strings.HasSuffix(name, "-header"):
		return "precompiled headers"
	case name == "c++-module":
		return "C++ modules"
	case strings.HasPrefix(name, "assembler"):
		return "assembly"
	case strings.HasPrefix(name, "f77"), strings.HasPrefix(name, "f95"):
		return "Fortran"
	case strings.HasPrefix(name, "objective-c"):
		return "Objective-C"
	case name == "cuda", name == "cu", name == "hip":
		return "CUDA or HIP"
	}
	return "files that are not C or C++ sources"
}

// chooseLanguage does as a compiler does: the -x before the file decides, and else its extension,
// except that to a C++ compiler all C is C++.
func chooseLanguage(file string, options []option, isCXXCompiler bool) language {
	var given language
	for _, o := range options {
		if value, ok := o.value("-x", "--language"); ok && value == strings.ToLower(value) { // Intel's -xHost names a CPU
			given = language(value)
		} else if o.isInput() && baseName(o[0]) == filepath.Base(file) {
			break
		}
	}
	if given != "" && given != "none" {
		return given
	}
	for _, o := range options {
		if mode, ok := o.value("--driver-mode"); ok {
			isCXXCompiler = mode == "g++"
		}
	}
	if isCXXCompiler && IsSource(file) {
		return languageCXX
	}
	return languageOf(file)
}
