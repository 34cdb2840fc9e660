// Package purevirtual is the rule pure-virtual-call. It follows the type that each constructor and destructor gives an object.
package purevirtual
