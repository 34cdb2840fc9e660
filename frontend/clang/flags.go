package clang

import (
	"path/filepath"
	"slices"
	"strings"
)

// A flag is dropped unless it is of a family that can change what the code means. That disposes of
// outputs, warnings, optimisation, debug formats, the linker's flags and most ways to run other code.
const preprocessorFlags = `
	-D* -U* -I* -F* -imacros* -isystem* -iquote* -idirafter* -iprefix* -iwithprefix* -iwithsysroot*
	-isysroot* -iframework* -ivfsoverlay* -cxx-isystem* -stdlib++-isystem* --imacros* --embed-dir=*
	--include-directory* --define-macro* --undefine-macro* -undef -nostdinc -nostdinc++ -nobuiltininc`

var (
	driverFlags = anyOf(preprocessorFlags + `
		-f* -m* -std=* --std --std=* -ansi -trigraphs -stdlib=* --stdlib --stdlib=* -nostdlibinc -pthread
		-target --target=* -arch -EB -EL --sysroot --sysroot=* --gcc-toolchain=* --gcc-install-dir=*
		--gcc-triple=*`)
	frontEndFlags = anyOf(preprocessorFlags + ` -f* -std=* -target-cpu -target-feature -target-abi`)
)

// unwantedFlags are the exceptions in those families.
var unwantedFlags = anyOf(strings.Join([]string{
	// Instrumentation adds code that the user did not write.
	`-fsanitize* -fno-sanitize* -fprofile* -fno-profile* -fauto-profile* -fcs-profile* -fcreate-profile
	-fmemory-profile* -fcoverage* -ftest-coverage -finstrument* -fxray* -fpseudo-probe* -forder-file*
	-fexperimental-sanitize* -falloc-token* -femit-coverage*`,
	// Link-time optimisation, and what needs it.
	`-flto* -fno-lto -fthin* -ffat-lto* -fno-fat-lto* -funified-lto -fsplit-lto* -fwhole-program*
	-fvirtual-function-elimination -fembed-* -fcodegen-data*`,
	// These load or run other code.
	`-fplugin* -fpass-plugin* -mllvm* -mmlir -fuse-ld* -fno-integrated* -fopenmp-targets* -foffload*
	-fsycl* -fcuda* -fhip* -fgpu*`,
	// These write files, or something other than IR.
	`-ftime* -fsave-* -foptimization-record* -fproc-stat* -fstack-usage -fcallgraph-info* -fdump* -fopt-info*
	-fcrash* -fsyntax-only -fdriver-only -fix* -frewrite* -fdirectives-only -fdeps* -fdepfile* -fdepscan*
	-fcas-* -fcache-* -fverify* -migrate -mt-migrate* -fclangir`,
	// Headers are read as text: modules need a cache, and what is precompiled suits one compiler only.
	`-fmodule* -fcxx-modules -fimplicit-module* -fprebuilt-* -fbuiltin-module-map -fbuild-session* -module*
	-fpch* -fno-pch*`,
	// Findings need the real paths and all debug types, and the text must not vary.
	`-fdebug* -ffile-prefix-map* -fmacro-prefix-map* -ffile-compilation-dir* -ffile-reproducible
	-fcanon-prefix-map -fstandalone-debug -fno-standalone-debug -flimit-debug-info -fdiscard-value-names
	-frecord-*`,
	// The messages are read here.
	`-fdiagnostics* -fno-diagnostics* -fcolor-diagnostics -fansi-escape-codes -fmessage-length*
	-ferror-limit* -fmax-errors*`,
	// The linker's.
	`-framework -filelist -force_* -flat_namespace -multi*`,
	// GCC's commonest own flags. Others cost a run of clang to find.
	`-fipa-* -fno-ipa-* -ftree-* -fno-tree-* -fvar-tracking* -fno-var-tracking* -fconserve-stack
	-fno-gnu-unique -fno-lifetime-dse -flifetime-dse* -fconcepts* -fanalyzer* -fno-allow-store-data-races
	-fno-canonical-system-headers -mindirect-branch* -mpreferred-stack-boundary* -mrecord-mcount`,
}, " "))

// draftNames spells the latest standards in the way that older releases of clang know too.
var draftNames = strings.NewReplacer("++23", "++2b", "++26", "++2c", "c23", "c2x", "gnu23", "gnu2x")

// cleanFlags returns the Args of a Command.
func cleanFlags(options []option, lang language, dir string) []string {
	args := []string{"-x", string(lang)}
	var headers []string
	hasArch := false
	for _, f := range splitFlags(options) {
		if slices.ContainsFunc(f.option, func(word string) bool { return word == "" || word[0] == '@' }) {
			continue // clang would lose the one, and read the other as a response file
		}
		if header, ok := forcedHeader(f.option, dir); ok {
			// The driver would swap the header for a .gch or .pch beside it. The front end does not.
			if path := absolute(dir, header); !slices.Contains(headers, path) {
				headers, args = append(headers, path), append(args, option{"-include", header}.forward()...)
			}
			continue
		}
		if !f.isWanted() {
			continue
		}
		if standard, ok := f.value("-std=", "--std="); ok || f.option[0] == "--std" {
			if !ok {
				standard = f.option[1]
			}
			if strings.Contains(standard, "++") != (lang == languageCXX) {
				continue // meant for the other language: GCC warns, but clang refuses
			}
			f.option = option{"-std=" + draftNames.Replace(standard)}
		}
		if f.option[0] == "-arch" {
			if hasArch {
				continue // IR is for one architecture
			}
			hasArch = true
		}
		args = append(args, f.words()...)
	}
	return args
}

func (f flag) isWanted() bool {
	family := driverFlags
	if f.isForwarded {
		family = frontEndFlags
	}
	return family.MatchString(f.option[0]) && !unwantedFlags.MatchString(f.option[0])
}

// forcedHeader returns the header that the option puts before the source. For a precompiled one,
// that is the text beside it, if there is any.
func forcedHeader(o option, dir string) (string, bool) {
	if compiled, ok := o.value("-include-pch"); ok {
		header := strings.TrimSuffix(compiled, filepath.Ext(compiled))
		return header, isRegular(absolute(dir, header)) && strings.HasSuffix(string(languageOf(header)), "-header")
	}
	if strings.HasPrefix(o[0], "--include-") {
		return "", false
	}
	header, ok := o.value("-include", "--include")
	return header, ok && header != "" && header[0] != '@'
}
