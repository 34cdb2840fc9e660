// Package leak is the rule leak. It stands at the allocation, and covers open files.
package leak
