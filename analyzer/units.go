package analyzer

import (
	"bytes"
	"crypto/md5"
	"encoding/hex"
	"fmt"
	"os"
	"slices"

	"github.com/pegaa/pegaa/frontend/ir"
)

// unitFacts names the units that were compiled in a way that hides bugs.
type unitFacts struct{ optimised, microsoft []string }

func factsOf(units []ir.Unit) (f unitFacts) {
	for _, u := range units {
		if u.IsOptimised {
			f.optimised = append(f.optimised, u.Path)
		}
		if u.IsMicrosoftCxx {
			f.microsoft = append(f.microsoft, u.Path)
		}
	}
	return f
}

func (f *unitFacts) add(other unitFacts) {
	f.optimised, f.microsoft = append(f.optimised, other.optimised...), append(f.microsoft, other.microsoft...)
}

func (f *unitFacts) notes() (notes []string) {
	say := func(paths []string, format string) {
		if len(paths) > 0 {
			notes = append(notes, fmt.Sprintf(format, someOf(slices.Compact(slices.Sorted(slices.Values(paths))))))
		}
	}
	say(f.optimised, "An optimiser may have deleted the bugs in %s; compile without -O.")
	say(f.microsoft, "Virtual calls, casts, exceptions and the C++ library are not understood in %s: Microsoft's ABI is not supported. Compile for MinGW.")
	return notes
}

// editedFiles returns those of some sorted files whose text is not what the program was compiled from.
func (p *Program) editedFiles(files []string) (edited []string) {
	seen := map[ir.Checksum]bool{}
	for _, u := range p.prog.Units {
		for _, sum := range u.Checksums {
			if seen[sum] {
				continue
			}
			seen[sum] = true
			file := relative(p.options.Dir, sum.File)
			if _, isQuoted := slices.BinarySearch(files, file); isQuoted && isEdited(sum) {
				edited = append(edited, file)
			}
		}
	}
	slices.Sort(edited)
	return slices.Compact(edited)
}

// isEdited reports whether a file has changed in more than its line ends and its byte order mark,
// which a checkout on another system may differ in.
func isEdited(sum ir.Checksum) bool {
	if isStream(sum.File) {
		return false
	}
	text, err := os.ReadFile(sum.File)
	matches := func(text []byte) bool {
		hash := md5.Sum(text)
		return hex.EncodeToString(hash[:]) == sum.MD5
	}
	if err != nil || matches(text) {
		return false
	}
	const mark = "\ufeff"
	unix := bytes.ReplaceAll(bytes.TrimPrefix(text, []byte(mark)), []byte("\r\n"), []byte("\n"))
	windows := bytes.ReplaceAll(unix, []byte("\n"), []byte("\r\n"))
	return !slices.ContainsFunc([][]byte{unix, windows}, func(text []byte) bool { return matches(text) || matches(append([]byte(mark), text...)) })
}
