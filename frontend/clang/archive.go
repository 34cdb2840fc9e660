package clang

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/pegaa/pegaa/frontend/textfile"
)

// The first bytes of an archive, and of one that only names its members.
const (
	archiveMagic = "!<arch>\n"
	thinMagic    = "!<thin>\n"
)

// A Member is a file in an archive.
type Member struct {
	Name string
	Data []byte
	Path string // where it is, if the archive only names it
}

// IsModule reports whether the member is bitcode or a lifted unit, and not machine code.
func (m Member) IsModule() bool { return isBitcode(m.Data) || isPacked(m.Data) }

// IsArchive reports whether a regular file starts as a static library does.
func IsArchive(path string) bool {
	if !isRegular(path) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // nothing was written
	magic, _ := io.ReadAll(io.LimitReader(file, int64(len(archiveMagic))))
	return string(magic) == archiveMagic || string(magic) == thinMagic
}

// ReadArchive returns the members of a static library in the format of GNU, of BSD or of Windows.
func ReadArchive(path string) ([]Member, error) {
	data, err := readBinary(path)
	if err != nil {
		return nil, err
	}
	members, err := parseArchive(data)
	if err != nil {
		return nil, describe(path, err)
	}
	for i := 0; i < len(members) && bytes.HasPrefix(data, []byte(thinMagic)); i++ {
		m := &members[i]
		if m.Path = absolute(filepath.Dir(path), m.Name); !isRegular(m.Path) {
			return nil, fmt.Errorf("%s: the thin archive's member %s is missing", path, m.Path)
		} else if m.Data, err = readBinary(m.Path); err != nil {
			return nil, err
		}
	}
	return members, nil
}

func readBinary(path string) (data []byte, err error) {
	file, err := os.Open(path)
	if err == nil {
		data, err = textfile.ReadAll(file, textfile.Size(file), MaxModule)
		_ = file.Close() // nothing was written
	}
	if err != nil {
		return nil, describe(path, err)
	}
	return data, nil
}

var errBadArchive = errors.New("the archive is damaged or cut short")

func parseArchive(data []byte) (members []Member, err error) {
	const nameEnd, sizeStart, sizeEnd, headerSize = 16, 48, 58, 60
	isThin, longNames := bytes.HasPrefix(data, []byte(thinMagic)), ""
	for data = data[min(len(archiveMagic), len(data)):]; len(data) > 0; {
		if len(data) < headerSize || string(data[sizeEnd:headerSize]) != "`\n" {
			return nil, errBadArchive
		}
		name := strings.TrimRight(string(data[:nameEnd]), " ")
		size, err := strconv.ParseUint(strings.TrimSpace(string(data[sizeStart:sizeEnd])), 10, 31)
		isTable := name == "/" || name == "//" || name == "/SYM64/" || strings.HasPrefix(name, "/<")
		if data = data[headerSize:]; isThin && !isTable {
			size = 0
		}
		if err != nil || int(size) > len(data) {
			return nil, errBadArchive
		}
		m := Member{Name: strings.TrimSuffix(name, "/"), Data: data[:size]}
		if data = data[min(int(size+size%2), len(data)):]; name == "//" {
			longNames = string(m.Data)
		} else if isTable {
			continue
		} else if !m.takeLongName(name, longNames) {
			return nil, errBadArchive
		} else if !strings.HasPrefix(m.Name, "__.SYMDEF") {
			members = append(members, m)
		}
	}
	return members, nil
}

// takeLongName finds a name that does not fit in the header: GNU has it in a table, and BSD before the data.
func (m *Member) takeLongName(short, table string) bool {
	if digits, ok := strings.CutPrefix(short, "#1/"); ok {
		size, err := strconv.ParseUint(digits, 10, 31)
		if err != nil || int(size) > len(m.Data) {
			return false
		}
		m.Name, m.Data = strings.TrimRight(string(m.Data[:size]), "\x00"), m.Data[size:]
	} else if digits, ok := strings.CutPrefix(short, "/"); ok {
		at, err := strconv.ParseUint(digits, 10, 31)
		if err != nil || int(at) >= len(table) {
			return false
		}
		name := table[at:]
		if end := strings.IndexAny(name, "\n\x00"); end >= 0 {
			name = name[:end]
		}
		m.Name = strings.TrimSuffix(name, "/")
	}
	return true
}
