// Package rule holds the rules: for each its ID, its documentation and examples, and which faults are its own.
package rule
