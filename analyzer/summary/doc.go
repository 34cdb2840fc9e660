// Package summary describes what a function does, once for all its callers.
//
// A summary has a few cases. Each says under which conditions on the caller's values it applies, and what the
// function then writes, frees and returns. Together they cover every execution. A use of one of the caller's values
// is a latent fault: it is weighed at each call, and where the caller has a null or a dead object for it, the
// executor follows the call to confirm the fault and to record its path.
//
// Summaries are made bottom-up and on demand, each from those of its direct callees. In a cycle, the call that
// closes it is stepped over. A summary holds names and no numbers of symbols, so it is the same in any
// program in which its function means the same.
//
// The package knows no rule.
package summary
