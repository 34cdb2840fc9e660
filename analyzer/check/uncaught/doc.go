// Package uncaught is the rule uncaught-exception. It stands at the throw.
package uncaught
