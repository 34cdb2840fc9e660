// Package rule lists the rules. Each is a package under check.
package rule
