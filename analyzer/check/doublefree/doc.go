// Package doublefree is the rule double-free. A realloc frees too.
package doublefree
