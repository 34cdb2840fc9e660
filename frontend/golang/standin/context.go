package standin

type context interface{ Value(key any) any }

// Whether a context is done is never known.
type emptyContext struct{}

func (emptyContext) Deadline() (_ [3]int, ok bool) { return reads[[3]int](), reads[bool]() }
func (emptyContext) Done() <-chan struct{}         { return reads[<-chan struct{}]() }
func (emptyContext) Err() error                    { return foreign[error]() }
func (emptyContext) String() string                { return reads[string]() }
func (emptyContext) Value(any) any                 { return nil }

type valueContext struct {
	emptyContext
	parent     context
	key, value any
}

func (c *valueContext) Value(key any) any {
	if same(c.key, key, false) {
		return c.value
	}
	return c.parent.Value(key)
}

type todoContext struct{ emptyContext }

func Context_Background() context { return emptyContext{} }
func Context_TODO() context       { return todoContext{} }

// derive returns the parent of a new context, which panics on nil.
func derive(parent context) context {
	if isFollowed(parent) && parent == nil {
		parent.Value(nil)
	}
	return parent
}

func Context_WithValue(parent context, key, value any) context {
	return &valueContext{parent: derive(parent), key: key, value: value}
}

// A childContext has its parent's values, and a life of its own.
type childContext struct {
	emptyContext
	parent context
}

func (c *childContext) Value(key any) any { return c.parent.Value(key) }

func Context_WithoutCancel(parent context) context { return &childContext{parent: derive(parent)} }

func Context_WithCancel(parent context) (context, func()) {
	return &childContext{parent: derive(parent)}, func() {}
}
func Context_WithCancelCause(parent context) (context, func(error)) {
	return &childContext{parent: derive(parent)}, func(error) {}
}
func Context_WithTimeout(parent context, _ int64) (context, func()) {
	return Context_WithCancel(parent)
}
func Context_WithDeadline(parent context, _ [3]int) (context, func()) {
	return Context_WithCancel(parent)
}

// Net_http_Request_Context is also passed the address of the request's context.
func Net_http_Request_Context(_ *byte, held *context) context {
	if !isFollowed(*held) || *held != nil {
		assume(*held != nil)
		return *held
	}
	return emptyContext{}
}
