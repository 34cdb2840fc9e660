package main

import (
	"errors"
	"fmt"
	"log"
)

type DB struct{ rows map[string]string }

var db *DB

func open(name string) (*DB, error) {
	if name == "" {
		return nil, errors.New("no name")
	}
	return &DB{rows: map[string]string{"name": name}}, nil
}

func setup() error {
	db, err := open("shop")
	if err != nil {
		return err
	}
	fmt.Println("rows:", len(db.rows))
	return nil
}

func (d *DB) Get(k string) string {
	return d.rows[k] // want: null-deref
}

func main() {
	if err := setup(); err != nil {
		log.Fatal(err)
	}
	get := db.Get
	fmt.Println(get("name"))
}
