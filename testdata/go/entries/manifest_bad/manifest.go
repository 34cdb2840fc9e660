package manifest

import (
	"encoding/json"
	"errors"
	"fmt"
)

var ErrShape = errors.New("manifest: unexpected shape")

func decode(text string) (map[string]any, error) {
	var m map[string]any
	if err := json.Unmarshal([]byte(text), &m); err != nil {
		return nil, fmt.Errorf("manifest: %w", err)
	}
	return m, nil
}

func Replicas(text string) (int64, error) {
	m, err := decode(text)
	if err != nil {
		return 0, err
	}
	switch v := m["replicas"]; v.(type) {
	case nil:
		return 1, nil
	case float64:
		return v.(int64), nil // want: failed-assertion
	}
	return 0, ErrShape
}
