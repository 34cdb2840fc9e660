// Package useafterfree is the rule use-after-free. It also covers closed streams, and pointers into a string that has ended or grown.
package useafterfree
