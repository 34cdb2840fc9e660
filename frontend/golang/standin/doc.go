// Package standin is never run. Its exported functions are lowered in place of those of the standard
// library: Sync_Map_Load for sync.Map.Load. Each takes and returns the same scalars as the real one,
// and uses no more of an object than the real type has.
//
// A call of a function in this file becomes a call of the model with its name.
package standin

func assume(bool) {}

// isFollowed reports whether the search knows a value, or may choose it.
func isFollowed[T any](T) bool { return true }

// reads returns something unknown, foreign does so after unknown code has run, and input returns input.
func reads[T any]() (_ T)   { return }
func foreign[T any]() (_ T) { return }

// readsText returns something unknown about a text, and readsOrFails may fail to. readsBox does so about an interface.
func readsText[T any](string) (_ T)        { return }
func readsOrFails(string) (_ int, _ error) { return }
func readsBox[T any](any) (_ T)            { return }
func input[T any]() (_ T)                  { return }

func lock[T any](*T)   {}
func unlock[T any](*T) {}
func await(_, _ int)   {}

func same(_, _ any, _ bool) bool { return false }

func field(_, _ string, _ int) (_ string, exists bool) { return }
func number(string) int                                { return 0 }
func isInteger(_ string, _ int) int8                   { return 0 }
func index(_, _ string) int                            { return 0 }
func hasPrefix(_, _ string) bool                       { return false }
func hasSuffix(_, _ string) bool                       { return false }
