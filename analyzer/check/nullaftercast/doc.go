// Package nullaftercast is the rule null-deref-after-cast. It is for a null that a failed cast has made.
package nullaftercast
