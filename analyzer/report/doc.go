// Package report holds findings as plain data, applies comments and baselines to them, and writes them in each format.
//
// The same report always gives the same bytes. Names, paths and source lines come from the
// analysed program, so each format escapes them.
package report
