// Package doubleclose is the rule double-close. It covers streams and descriptors.
package doubleclose
