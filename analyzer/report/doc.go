// Package report holds findings as plain data, and writes them as text or as SARIF.
//
// The same report always gives the same bytes. Names, paths and source lines come from the
// analysed program, so each format escapes them.
package report
