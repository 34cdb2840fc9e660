package settings

import (
	"time"
)

type Options struct {
	Seconds int
	Name    string
}

func resolve(o Options) map[string]any {
	m := map[string]any{"timeout": 30 * time.Second, "name": "default"}
	if o.Name != "" {
		m["name"] = o.Name
	}
	if o.Seconds > 0 {
		m["timeout"] = time.Duration(o.Seconds) * time.Second
	}
	return m
}

func get[T any](m map[string]any, key string) T {
	return m[key].(T)
}

func Timeout(o Options) time.Duration { return get[time.Duration](resolve(o), "timeout") }

func Name(o Options) string { return get[string](resolve(o), "name") }
