// Package likely has faults behind a branch on the callers' state, and code that only looks so.
package likely

import (
	"errors"
	"runtime"
)

type Route struct {
	headers map[string]string
	next    *Route
	name    string
	closed  bool
}

func (r *Route) SetHeader(value string) {
	headers := r.headers
	if headers == nil {
		r.headers = map[string]string{}
	}
	headers["accept"] = value // warn: null-deref
}

func (r *Route) SetType(value string) {
	if r.headers == nil {
		r.headers = map[string]string{}
	}
	r.headers["type"] = value
}

func (r *Route) follow() (*Route, error) {
	if r.closed {
		return nil, errors.New("closed")
	}
	return &Route{}, nil
}

func (r *Route) NextName() (string, error) {
	next, err := r.follow()
	name := next.name // warn: null-deref
	return name, err
}

func (r *Route) NextNameIfAny() (string, error) {
	next, err := r.follow()
	if err != nil {
		return "", err
	}
	return next.name, nil
}

// Nothing says that the route is open.
func (r *Route) MustNextName() string {
	next, _ := r.follow()
	return next.name // warn: null-deref
}

type Check struct{ failed bool }

func (c *Check) giveUp() {
	c.failed = true
	runtime.Goexit()
}

func (c *Check) Name(v any) string {
	route, ok := v.(*Route)
	if !ok {
		c.giveUp()
	}
	return route.name
}

type Named interface{ Name() string }

func (r *Route) Name() string { return r.name }

func (r *Route) successor() *Route {
	if r.closed {
		return nil
	}
	return &Route{}
}

func describe(n Named) string {
	if n == nil {
		return ""
	}
	return n.Name()
}

func (r *Route) Describe() string {
	if r.closed {
		return ""
	}
	return describe(r.successor())
}

func (r *Route) Copy() (Named, error) {
	copied, err := &Route{}, r.check()
	if err != nil {
		copied = nil
	}
	return copied, err
}

func (r *Route) check() error {
	if r.closed {
		return errors.New("closed")
	}
	return nil
}

func (r *Route) DescribeCopy(must func(error)) string {
	copied, err := r.Copy()
	must(err)
	return describe(copied)
}

// A value this large is copied as a whole.
type Table struct{ cells [200]*int }

func Has(name string) bool {
	tables := map[string]Table{}
	_, ok := tables[name]
	return ok
}

func IsTable() bool {
	var v any = 1
	_, ok := v.(Table)
	return ok
}

type Step struct{ run func(int) }

// The closure is made only in the instance whose assertion holds.
func newStep[T func() | func(int)](fn T) *Step {
	run, ok := any(fn).(func(int))
	if !ok {
		run = func(int) { any(fn).(func())() }
	}
	return &Step{run}
}

var steps = []*Step{newStep(func() {}), newStep(func(int) {})}

func RunSteps() {
	for i, step := range steps {
		step.run(i)
	}
}

type (
	FileOptions struct{ path string }
	PortOptions struct{ port int }
)

var openers = map[string]func(any){}

func Register() {
	openers["file"] = func(options any) { println(options.(FileOptions).path) }
	openers["port"] = func(options any) { println(options.(PortOptions).port) }
}

func open(kind string, options any) {
	if opener, ok := openers[kind]; ok {
		opener(options)
	}
}

func OpenLog() { open("file", FileOptions{"log"}) }

func Lookup(v any, routes map[string]bool) bool {
	route, ok := v.(*Route)
	_, ok = routes[route.name] // warn: null-deref-after-cast
	return ok
}

// Nothing says that its callers know the type.
func NameOf(v any) string {
	route, _ := v.(*Route)
	return route.name // warn: null-deref-after-cast
}

func findRoute(values []any) (route *Route, err error) {
	for _, v := range values {
		var ok bool
		if route, ok = v.(*Route); ok && !route.closed {
			return route, nil
		}
	}
	return route, errors.New("no route")
}

func FirstName(values []any, must func(error)) string {
	route, err := findRoute(values)
	must(err)
	return route.name
}
