// Package uninitialized is the rule uninitialized. Copying what is not set is no fault; depending on it is.
package uninitialized
