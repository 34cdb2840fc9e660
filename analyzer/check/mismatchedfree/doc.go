// Package mismatchedfree is the rule mismatched-free. It compares each free with the allocation of its block.
package mismatchedfree
