package kind

import "net/url"

type Kind int

const (
	Plain Kind = iota
	// more
	hidden
)

type Tagged struct {
	Kind  Kind
	Link  *url.URL
	owner *string
}

func (t Tagged) String() string { return *t.owner }

func Parse(text string) (*Tagged, error) { return &Tagged{owner: &text}, nil }
