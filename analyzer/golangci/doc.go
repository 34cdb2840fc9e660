// Package golangci registers pegaa as a module plugin of golangci-lint, when it is imported.
package golangci
