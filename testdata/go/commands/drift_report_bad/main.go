package main

import (
	"fmt"
	"os"

	"corpus/drift_report_bad/spec"
)

func desired() []spec.Field {
	return []spec.Field{{Name: "replicas", Value: 2}, {Name: "ports", Value: []int{80}}}
}

func main() {
	live := desired()
	live[0].Value = len(os.Args)
	fmt.Println(spec.Drift(desired(), live))
}
