package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/pegaa/pegaa/frontend/textfile"
)

// maxStored bounds the files that users keep for pegaa to read.
const maxStored = 1 << 30

// readJSON decodes a file, which is to be what is described. The remedy says how to get one that is.
func readJSON(path, what, remedy string, into any) error {
	text, err := textfile.Read(path, maxStored)
	if err != nil {
		return err
	}
	var at int64
	if err = json.Unmarshal(text, into); err == nil {
		return nil
	} else if len(bytes.TrimSpace(text)) == 0 {
		err = errors.New("the file is empty")
	} else if conflict := bytes.Index(text, []byte("\n<<<<<<< ")); conflict >= 0 {
		at, err = int64(conflict+1), errors.New("it has a merge conflict")
	} else if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		at = max(syntax.Offset-1, 0)
	} else if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		at, err = wrong.Offset, fmt.Errorf("unexpected %s", wrong.Value)
	}
	return fmt.Errorf("%s:%d: this is not %s: %w; %s", path, textfile.LineAt(text, int(at)), what, err, remedy)
}

// ReadShard returns the Shard of a report that was written as JSON or as SARIF.
func ReadShard(path string) ([]byte, error) {
	const remedy = "write one with 'pegaa analyze --shard I/N'"
	var either struct {
		Shard []byte     `json:"shard"`
		Runs  []sarifRun `json:"runs"`
	}
	if err := readJSON(path, "the report of a shard", remedy, &either); err != nil {
		return nil, err
	}
	if len(either.Runs) > 0 {
		either.Shard = either.Runs[0].Properties.Shard
	}
	if either.Shard == nil {
		return nil, fmt.Errorf("%s: this is not the report of a shard; %s", path, remedy)
	}
	return either.Shard, nil
}
