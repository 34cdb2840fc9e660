// Package event_kind_member_a checks webhook payloads against a contract.
package event_kind_member_a

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// Contract describes a payload. If KindMember is set, that member picks one of Kinds.
type Contract struct {
	KindMember string
	Kinds      map[string]Contract
	Needs      []string
}

// Check tells whether a decoded payload keeps the contract.
func (c Contract) Check(payload any) error {
	object, ok := payload.(map[string]any)
	if !ok {
		return errors.New("the payload is no object")
	}
	for _, name := range c.Needs {
		if _, ok := object[name]; !ok {
			return fmt.Errorf("%s is missing", name)
		}
	}
	if c.KindMember == "" {
		return nil
	}
	raw, ok := object[c.KindMember]
	if !ok {
		return fmt.Errorf("%s is missing", c.KindMember)
	}
	sub, ok := c.Kinds[raw.(string)] // warn: failed-assertion
	if !ok {
		return fmt.Errorf("unknown kind %v", raw)
	}
	return sub.Check(payload)
}

// CheckBody decodes a request's body and checks it.
func (c Contract) CheckBody(body io.Reader) error {
	var payload any
	if err := json.NewDecoder(body).Decode(&payload); err != nil {
		return err
	}
	return c.Check(payload)
}
