package clang

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A tool is a clang or an llvm-dis. Both can turn bitcode into text.
type tool struct {
	path    string
	isClang bool
	version int // 0 if only running it would tell
}

var (
	toolName = regexp.MustCompile(`^(llvm-dis|clang)(?:\+\+)?(?:-?(\d+))?(?:\.exe)?$`)
	// A compiler cache puts links with the compilers' names on PATH. They hide which one runs.
	cacheName = regexp.MustCompile(`^(s?ccache|distcc|icecc)(\.exe)?$`)
)

// findTools lists the tools on PATH, the likeliest to read bitcode first. A release reads all older
// bitcode, and llvm-dis changes nothing in it.
func findTools() (tools []tool) {
	seen := map[string]bool{}
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if !filepath.IsAbs(dir) {
			continue // it would find programs in the project that is analysed
		}
		entries, _ := os.ReadDir(dir) // as in a shell, a folder that cannot be read has no tools
		for _, entry := range entries {
			match := toolName.FindStringSubmatch(entry.Name())
			if match == nil {
				continue
			}
			// Messages should name clang, though clang++ is listed first.
			path, err := exec.LookPath(filepath.Join(dir, strings.Replace(entry.Name(), "++", "", 1)))
			if err != nil {
				path, err = exec.LookPath(filepath.Join(dir, entry.Name()))
			}
			if err != nil {
				continue
			}
			target := followLinks(path)
			if seen[target] || cacheName.MatchString(filepath.Base(target)) {
				continue
			}
			version, err := strconv.Atoi(match[2])
			if err != nil {
				version = installedVersion(target)
			}
			seen[target], tools = true, append(tools, tool{path, match[1] == "clang", version})
		}
	}
	slices.SortStableFunc(tools, func(a, b tool) int {
		if a.isClang != b.isClang {
			return strings.Compare(strconv.FormatBool(a.isClang), strconv.FormatBool(b.isClang))
		}
		return cmp.Compare(b.version, a.version)
	})
	return tools
}

// installedVersion reads the release from the binary's own name, or else from that of the folder
// with its headers: bin/clang has them in lib/clang/19 or lib/clang/14.0.6.
func installedVersion(binary string) (version int) {
	if match := toolName.FindStringSubmatch(filepath.Base(binary)); match != nil && match[2] != "" {
		version, _ = strconv.Atoi(match[2])
		return version
	}
	entries, _ := os.ReadDir(filepath.Join(binary, "..", "..", "lib", "clang"))
	for _, entry := range entries {
		major, _, _ := strings.Cut(entry.Name(), ".")
		number, _ := strconv.Atoi(major)
		version = max(version, number)
	}
	return version
}
