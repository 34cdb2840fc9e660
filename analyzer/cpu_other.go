//go:build !unix

package analyzer

import "time"

// cpuTime returns 0 where the system does not add up the time of a process's children.
func cpuTime() time.Duration { return 0 }
