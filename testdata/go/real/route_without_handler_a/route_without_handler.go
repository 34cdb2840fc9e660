// Package route_without_handler_a dispatches a request along the pages that its path has matched.
package route_without_handler_a

import "errors"

// Page is a node of the site.
type Page struct {
	Up     *Page
	Slug   string
	Render func() string
}

func (p *Page) trail() string {
	if p.Up != nil { // warn: null-deref
		return p.Up.trail() + "/" + p.Slug
	}
	return p.Slug
}

// Hop is one matched part of a path.
type Hop struct {
	Page  *Page
	Query string
}

// Match is a matched path.
type Match struct {
	Home Page
	Hops []Hop
}

// Deepest gives the last page that matched, if any did.
func (m *Match) Deepest() *Page {
	var last *Page
	for _, h := range m.Hops {
		if h.Page != nil {
			last = h.Page
		}
	}
	return last
}

// Title gives the heading.
func (m *Match) Title() string {
	if p := m.Deepest(); p != nil {
		return p.trail()
	}
	return "home"
}

func (m *Match) renderFrom(start *Page) (string, error) {
	for p := start; p != nil; p = p.Up {
		if p.Render != nil {
			return p.Render(), nil
		}
	}
	return "", errors.New("nothing renders " + m.Deepest().trail())
}

// Serve renders the matched page, or else the home page.
func (m *Match) Serve() (string, error) {
	page := m.Deepest()
	if page == nil {
		if m.Home.Render != nil {
			page = &m.Home
		}
	}
	return m.renderFrom(page)
}
