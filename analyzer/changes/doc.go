// Package changes asks git which lines of a working tree have changed since a revision.
//
// It uses plumbing commands with all their options spelled out, so the user's configuration does not
// alter the answer, and it writes nothing to the repository. Where lines cannot be told apart, as in an
// untracked file or in a submodule that has changed, all count as changed.
package changes
