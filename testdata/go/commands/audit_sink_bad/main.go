package main

import (
	"flag"
	"fmt"

	"corpus/audit_sink_bad/audit"
)

func main() {
	path := flag.String("audit", "", "audit name")
	flag.Parse()

	var s audit.Sink = audit.Open(*path)
	if s != nil {
		s.Record("start")
	}
	fmt.Println("running")
}
