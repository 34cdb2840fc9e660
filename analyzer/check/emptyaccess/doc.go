// Package emptyaccess is the rule empty-access. It reports a path that is sure to break a contract of the C++ library.
package emptyaccess
