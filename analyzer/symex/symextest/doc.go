// Package symextest makes random programs that can run themselves, as an oracle for the symbolic executor and the summaries.
package symextest
