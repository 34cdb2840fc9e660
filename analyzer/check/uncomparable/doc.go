// Package uncomparable is the rule uncomparable. It covers == and the keys of maps.
package uncomparable
