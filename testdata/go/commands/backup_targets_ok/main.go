package main

import (
	"flag"
	"fmt"
	"log"

	"corpus/backup_targets_ok/target"
)

func must(ok bool, what string) {
	if !ok {
		log.Fatalf("unsupported: %s", what)
	}
}

func main() {
	kind := flag.String("kind", "disk", "target kind")
	flag.Parse()
	t := target.Open(*kind)
	s, ok := t.(target.Snapshotter)
	must(ok, t.Name())
	fmt.Println(s.Snapshot())
}
