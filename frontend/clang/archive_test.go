package clang

import (
	"fmt"
	"path/filepath"
	"testing"
)

// archiveOf writes names and contents, in turn, as they are.
func archiveOf(members ...string) string {
	text := archiveMagic
	for i := 0; i < len(members); i += 2 {
		data := members[i+1]
		text += fmt.Sprintf("%-48s%-10d`\n", members[i], len(data)) + data + "\n"[:len(data)%2]
	}
	return text
}

func TestArchiveFormats(t *testing.T) {
	want := []Member{{Name: "a_very_long_name.o", Data: []byte("one")}, {Name: "b.o", Data: []byte("four")}}
	for format, text := range map[string]string{
		"GNU":     archiveOf("/", "symbols", "//", "x.o/\na_very_long_name.o/\n", "/5", "one", "b.o/", "four"),
		"BSD":     archiveOf("#1/12", "__.SYMDEF\x00\x00\x00table", "#1/20", "a_very_long_name.o\x00\x00one", "b.o", "four"),
		"Windows": archiveOf("/", "1", "/", "2", "//", "a_very_long_name.o\x00", "/0", "one", "b.o/", "four"),
	} {
		t.Run(format, func(t *testing.T) {
			dir := tree(t, map[string]string{"whole.a": text, "cut.a": text[:len(text)-1]})
			members, err := ReadArchive(filepath.Join(dir, "whole.a"))
			check(t, err)
			equal(t, want, members)
			_, err = ReadArchive(filepath.Join(dir, "cut.a"))
			failsWith(t, err, "cut.a: the archive is damaged")
		})
	}
}
