package report

// A Hierarchy shows why a cast fails.
type Hierarchy struct{}
