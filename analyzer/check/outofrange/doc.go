// Package outofrange is the rule index-out-of-range. It reports a check of bounds that a path must fail, or that has evidence against it.
package outofrange
