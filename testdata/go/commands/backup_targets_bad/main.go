package main

import (
	"flag"
	"fmt"
	"log"

	"corpus/backup_targets_bad/target"
)

func must(ok bool, what string) {
	if !ok {
		log.Printf("unsupported: %s", what)
	}
}

func main() {
	kind := flag.String("kind", "disk", "target kind")
	flag.Parse()
	t := target.Open(*kind)
	s, ok := t.(target.Snapshotter)
	must(ok, t.Name())
	fmt.Println(s.Snapshot()) // want: null-deref-after-cast
}
