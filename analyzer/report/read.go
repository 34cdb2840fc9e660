package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxStored bounds the files that users keep for pegaa to read.
const maxStored = 1 << 30

// ReadText returns the text of a file, in whichever encoding its byte order mark says.
func ReadText(path string) ([]byte, error) {
	file, err := os.Open(path)
	var text []byte
	if err == nil {
		text, err = io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxStored+1))
		err = errors.Join(err, file.Close())
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if len(text) > maxStored {
		err = errors.New("the file is larger than 1 GiB")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// readJSON decodes a file, which is to be what is described.
func readJSON(path, what string, into any) error {
	text, err := ReadText(path)
	if err != nil {
		return err
	}
	var at int64
	if err = json.Unmarshal(text, into); err == nil {
		return nil
	} else if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		at = syntax.Offset
	} else if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		at, err = wrong.Offset, fmt.Errorf("unexpected %s", wrong.Value)
	}
	return fmt.Errorf("%s:%d: this is not %s: %w", path, 1+bytes.Count(text[:min(at, int64(len(text)))], []byte("\n")), what, err)
}

// ReadShard returns the Shard of a report that was written as JSON or as SARIF.
func ReadShard(path string) ([]byte, error) {
	var either struct {
		Shard []byte     `json:"shard"`
		Runs  []sarifRun `json:"runs"`
	}
	if err := readJSON(path, "the report of a shard", &either); err != nil {
		return nil, err
	}
	if len(either.Runs) > 0 {
		either.Shard = either.Runs[0].Properties.Shard
	}
	if either.Shard == nil {
		return nil, fmt.Errorf("%s: this is not the report of a shard; write one with 'pegaa analyze --shard I/N'", path)
	}
	return either.Shard, nil
}
