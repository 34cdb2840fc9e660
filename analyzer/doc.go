// Package analyzer runs the pipeline: lift, resolve, encode, solve, suspect, prove, report.
//
// Every function of the user's with a candidate in or below it starts a search of its own, so a
// fault is looked for next to where it is and from each caller. The searches do not depend on each
// other. Their results are combined afterwards:
//
//   - A candidate is confirmed if some search proves it without assuming anything of its callers.
//   - Otherwise it is refuted if the search from its own function never doubts it, or if no search
//     that starts at a root does, taking in the searches of the calls that those stepped over.
//   - Otherwise it is confirmed if any search proves it.
//   - Otherwise it is possible.
package analyzer
