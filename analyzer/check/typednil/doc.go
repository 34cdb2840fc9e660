// Package typednil is the rule typed-nil. It is for a null that has been in a box on its way.
package typednil
