// Package clangtest finds the tools that tests need besides Go.
package clangtest
