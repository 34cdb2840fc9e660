// Package request_tweak_header_a prepares the requests of a calendar client.
package request_tweak_header_a

import "net/http"

// Tweak changes those parts of a request that it knows.
type Tweak interface{ Adjust(part any) }

type language string

func (l language) Adjust(part any) {
	switch p := part.(type) {
	case map[string]string:
		p["lang"] = string(l)
	case *http.Header:
		p.Set("Accept-Language", string(l)) // known miss: null-deref
	}
}

// InLanguage asks for texts in a language.
func InLanguage(tag string) Tweak { return language(tag) }

// Call is a request that is ready to send.
type Call struct {
	Path   string
	Header http.Header
}

// Events prepares the call that lists events.
func Events(calendar string, t Tweak) Call {
	h := http.Header{}
	t.Adjust(&h)
	return Call{Path: "/calendars/" + calendar, Header: h}
}

// Calendars prepares the call that lists calendars.
func Calendars(t Tweak) Call {
	var h http.Header
	t.Adjust(&h)
	return Call{Path: "/calendars", Header: h}
}
