package clang

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/frontend/textfile"
)

const maxDatabase = 1 << 30 // bytes

// ReadDatabase reads a compile_commands.json, and returns the Distinct jobs for the C and C++ files
// in it. leftOut has a sentence for each kind of entry that is not analysed. It is an error
// if no command remains.
func ReadDatabase(path string) (jobs []Job, leftOut []string, err error) {
	text, err := textfile.Read(path, maxDatabase)
	if err != nil {
		return nil, nil, err
	}
	return parseDatabase(path, text)
}

func parseDatabase(path string, text []byte) (jobs []Job, leftOut []string, err error) {
	home, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, nil, describe(path, err)
	}
	examples := map[string][]string{} // by the kind of omission
	offset, err := eachEntry(text, func(e entry) error {
		words, fault, err := e.words()
		if err != nil {
			return err
		}
		if job, omitted := e.translate(words, fault, home); omitted != nil {
			examples[omitted.kind] = append(examples[omitted.kind], omitted.example)
		} else {
			job.Database = filepath.Join(home, filepath.Base(path))
			jobs = append(jobs, job)
		}
		return nil
	})
	if err != nil {
		return nil, nil, fmt.Errorf("%s:%d: %w", path, textfile.LineAt(text, offset), err)
	}
	for _, kind := range slices.Sorted(maps.Keys(examples)) {
		leftOut = append(leftOut, sentence(kind, examples[kind]))
	}
	switch {
	case len(jobs) > 0:
		return Distinct(jobs), leftOut, nil
	case len(leftOut) > 0:
		return nil, nil, fmt.Errorf("%s: no entry can be analysed. %s", path, strings.Join(leftOut, " "))
	}
	return nil, nil, fmt.Errorf("%s: the compilation database is empty; a tool that records a build needs a clean build", path)
}

func sentence(kind string, examples []string) string {
	if len(examples) == 1 {
		return fmt.Sprintf("Left out 1 entry for %s (%s).", kind, examples[0])
	}
	return fmt.Sprintf("Left out %d entries for %s (such as %s).", len(examples), kind, slices.Min(examples))
}

// eachEntry visits the entries until the first error, and returns where in the text that is.
func eachEntry(text []byte, visit func(entry) error) (offset int, err error) {
	const space = " \t\r\n"
	if len(bytes.TrimLeft(text, space)) == 0 {
		return 0, nil
	}
	// A Decoder's offsets of syntax errors do not count from the start of the text.
	if syntaxErr, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(json.RawMessage))); ok {
		return max(int(syntaxErr.Offset)-1, 0), fmt.Errorf("this is not valid JSON: %w", syntaxErr)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	next := func() int { return len(text) - len(bytes.TrimLeft(text[decoder.InputOffset():], space+",")) }
	offset = next()
	if token, err := decoder.Token(); err != nil || token != json.Delim('[') {
		return offset, errors.New("a compilation database must be a JSON array")
	}
	for decoder.More() {
		offset = next()
		var e entry
		if err = decoder.Decode(&e); err == nil {
			err = visit(e)
		}
		if err != nil {
			return offset, describeShape(err)
		}
	}
	return 0, nil
}

// describeShape words a mismatch of types without Go's names for them.
func describeShape(err error) error {
	typeErr, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return err
	case typeErr.Field == "":
		return errors.New("an entry must be a JSON object")
	case strings.HasPrefix(typeErr.Field, "arguments"):
		return errors.New(`"arguments" must be an array of strings`)
	}
	return fmt.Errorf("%q must be a string", typeErr.Field)
}
