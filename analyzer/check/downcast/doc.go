// Package downcast is the rule invalid-downcast. It checks each field and method that is asked of a known object.
package downcast
