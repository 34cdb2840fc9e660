// Package optional_geo_index_a labels visits, with the country if an index of addresses can be opened.
package optional_geo_index_a

import (
	"database/sql"
	"fmt"
	"log"
)

// Locator finds the country of an address.
type Locator interface {
	Country(addr string) string
}

type sqlIndex struct{ db *sql.DB }

func openIndex(driver, source string) (*sqlIndex, error) {
	db, err := sql.Open(driver, source)
	if err != nil {
		return nil, fmt.Errorf("opening the index: %w", err)
	}
	return &sqlIndex{db}, nil
}

func (x *sqlIndex) Country(addr string) (name string) {
	_ = x.db.QueryRow("select country from ranges where addr = ?", addr).Scan(&name) // warn: typed-nil
	return name
}

// Settings configure a Labeller.
type Settings struct{ Driver, Source string }

// Labeller labels visits.
type Labeller struct{ where Locator }

// New makes a labeller. It works without the index too.
func New(s *Settings) *Labeller {
	var where Locator
	if s.Driver != "" {
		var err error
		where, err = openIndex(s.Driver, s.Source)
		if err != nil {
			log.Printf("going on without countries: %v", err)
		}
	}
	return &Labeller{where: where}
}

// Label describes a visit.
func (l *Labeller) Label(addr string) string {
	if l.where == nil {
		return addr
	}
	return addr + " " + l.where.Country(addr)
}
