// Package nullderef is the rule null-deref. It is for a null that the program makes, and uses as it is.
package nullderef
