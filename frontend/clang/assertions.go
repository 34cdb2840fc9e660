package clang

import "slices"

// assertionSwitch matches the macros by which a release build takes assertions out.
var assertionSwitch = anyOf(`NDEBUG NDEBUG=* QT_NO_DEBUG QT_NO_DEBUG=* G_DISABLE_ASSERT G_DISABLE_ASSERT=*
	BOOST_DISABLE_ASSERTS BOOST_DISABLE_ASSERTS=* EIGEN_NO_DEBUG EIGEN_NO_DEBUG=*`)

// withAssertions returns some flags without those that turn assertions off. An assertion states what
// callers must see to, and that holds in a release too.
func withAssertions(args []string) (kept []string) {
	for _, f := range splitFlags(splitOptions(args)) {
		if macro, ok := f.value("-D", "--define-macro"); !ok || !assertionSwitch.MatchString(macro) {
			kept = append(kept, f.words()...)
		}
	}
	return kept
}

// enableAssertions keeps a job's own flags for the case that it does not compile with them.
func (j *Job) enableAssertions() {
	if args := withAssertions(j.Args); !slices.Equal(args, j.Args) {
		j.Args, j.ReleaseArgs = args, j.Args
	}
}
