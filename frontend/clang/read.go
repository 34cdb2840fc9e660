package clang

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
)

// A Read says which files clang read for a source, and where it looked for them.
type Read struct {
	command Command
	index   *headerIndex
	// These paths are absolute, but keep each "..": where one leads depends on links.
	files, settings, folders, installations []string
	redirections                            []string // overlays and header maps, which stand between names and files

	hasSearchList bool
	hasFrameworks bool
}

// With -v, clang lists the folders that it searches, each after a space, up to this line.
const searchListEnd = "End of search list."

var (
	ignoredFolder  = regexp.MustCompile(`^ignoring (?:nonexistent|duplicate) directory "(.*)"$`)
	frameworkFlags = anyOf(`-F* -iframework* -internal-iframework *-apple-*`)
)

// newRead takes the paths of a depfile, and what clang says with -v.
func newRead(command Command, paths []string, messages string) *Read {
	// -include looks in the working folder first.
	r := &Read{command: command, index: &headerIndex{}, files: []string{command.File}, folders: []string{command.Dir}}
	for _, path := range paths {
		r.files = append(r.files, r.command.locate(path))
	}
	messages, _, r.hasSearchList = strings.Cut(messages, searchListEnd)
	isInList := false
	for _, line := range splitLines(messages) {
		label, value, _ := strings.Cut(line, ": ")
		switch ignored := ignoredFolder.FindStringSubmatch(line); {
		case strings.HasSuffix(line, "search starts here:"):
			isInList = true
		case isInList && strings.HasSuffix(line, " (headermap)"):
			r.redirections = append(r.redirections, r.command.locate(strings.TrimSuffix(line[1:], " (headermap)")))
		case isInList:
			r.folders = append(r.folders, r.command.locate(strings.TrimSuffix(line[1:], " (framework directory)")))
		case ignored != nil:
			r.folders = append(r.folders, r.command.locate(ignored[1]))
		case label == "Configuration file":
			r.settings = append(r.settings, r.command.locate(value))
		case label == "Found candidate GCC installation":
			r.installations = append(r.installations, folderOf(r.command.locate(value)))
		case strings.HasPrefix(line, ` "`):
			words, _ := shellquote.Split(line) // clang quotes them for a shell on every system
			r.addFrontEndFlags(words)
		}
	}
	return r
}

func (r *Read) addFrontEndFlags(words []string) {
	for i, word := range words {
		if folder, ok := strings.CutPrefix(word, "--embed-dir="); ok {
			r.folders = append(r.folders, r.command.locate(folder))
		} else if overlay, ok := strings.CutPrefix(word, "-ivfsoverlay"); ok && overlay != "" {
			r.redirections = append(r.redirections, r.command.locate(overlay))
		} else if i > 0 && words[i-1] == "-ivfsoverlay" {
			r.redirections = append(r.redirections, r.command.locate(word))
		}
		r.hasFrameworks = r.hasFrameworks || frameworkFlags.MatchString(word)
	}
}

// locate makes a path absolute, and spells it in one way, without resolving "..".
func (c Command) locate(path string) string {
	const separator = string(filepath.Separator)
	if !filepath.IsAbs(path) {
		path = c.Dir + separator + path
	}
	volume := filepath.VolumeName(path)
	parts := slices.DeleteFunc(strings.Split(filepath.ToSlash(path[len(volume):]), "/"), func(part string) bool { return part == "" || part == "." })
	return volume + separator + strings.Join(parts, separator)
}

// folderOf is filepath.Dir, except that it keeps "..".
func folderOf(path string) string {
	return path[:max(1, strings.LastIndexByte(path, filepath.Separator))]
}

// Files returns the source and its headers as absolute, clean paths, sorted.
func (r *Read) Files() (files []string) {
	for _, path := range r.files {
		files = append(files, absolute(r.command.Dir, path))
	}
	return sortedSet(files)
}

// Trace returns a digest of the paths that were read, in their order.
func (r *Read) Trace() string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(r.files, "\x00"))))
}

// Dependencies are all that decides, beside the Command and the compiler's Identity, what comes of a source.
type Dependencies struct {
	Files []string // by their contents
	// It matters which of the Names are files in which of the Folders.
	Folders, Names []string
	Listings       []string // folders, by the names in them: clang takes the newest GCC's headers
	// NeedsTrace says that the Names may not be all, so that the Trace must be the same too.
	NeedsTrace bool
}

// hidesNames matches the setting of an overlay with which clang lists a file under another's name.
var hidesNames = regexp.MustCompile(`(?i)use-external-names?\W+(false|off|no|0)`)

// Dependencies reads the headers again, to learn which others they ask for. It fails if nothing but
// compiling the source could tell what comes of it.
func (r *Read) Dependencies() (d Dependencies, ok bool) {
	if !r.hasSearchList || slices.ContainsFunc(r.redirections, func(path string) bool {
		text, ok := readRegular(path)
		return !ok || hidesNames.Match(text)
	}) {
		return d, false
	}
	files := sortedSet(r.files)
	texts := []*header{{text: definitions(r.command.Args)}}
	for _, path := range files {
		text := r.index.read(path)
		if text == nil {
			return d, false
		}
		texts = append(texts, text)
		// A name in quotes is first tried beside the file that has it.
		d.Folders = append(d.Folders, folderOf(path))
		for _, folder := range r.folders {
			if name, ok := strings.CutPrefix(path, strings.TrimSuffix(folder, string(filepath.Separator))+string(filepath.Separator)); ok {
				d.Names = append(d.Names, filepath.ToSlash(name))
			}
		}
	}
	probed, isWhole := probedHeaders(texts)
	for _, name := range probed {
		if filepath.IsAbs(name) {
			d.Folders, name = append(d.Folders, folderOf(filepath.FromSlash(name))), filepath.Base(name)
		}
		d.Names = append(d.Names, filepath.ToSlash(name))
	}
	if r.hasFrameworks {
		d.Names = withFrameworks(d.Names)
	}
	return Dependencies{
		Files: slices.Concat(files, r.settings, r.redirections), Folders: sortedSet(append(d.Folders, r.folders...)), Names: sortedSet(d.Names),
		Listings: r.installations, NeedsTrace: !isWhole || r.redirections != nil,
	}, true
}

func readRegular(path string) ([]byte, bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, false
	}
	text, err := os.ReadFile(path)
	return text, err == nil
}

var frameworkHeaders = regexp.MustCompile(`\.framework/(Private)?Headers/`)

// withFrameworks adds the other files that a name may stand for: A/b.h is also A.framework/Headers/b.h.
func withFrameworks(names []string) []string {
	for _, name := range names {
		if framework, header, ok := strings.Cut(frameworkHeaders.ReplaceAllString(name, "/"), "/"); ok {
			names = append(names, framework+"/"+header, framework+".framework/Headers/"+header, framework+".framework/PrivateHeaders/"+header)
		}
	}
	return names
}

func sortedSet(words []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(words)))
}
