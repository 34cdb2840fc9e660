package optional_section_a

import "encoding/json"

type settings struct {
	TLS *struct{ Cert string } `json:"tls,omitempty"`
}

// Cert reads a setting.
func Cert(text []byte) (string, error) {
	var s settings
	if err := json.Unmarshal(text, &s); err != nil {
		return "", err
	}
	return s.TLS.Cert, nil // warn: null-deref
}
