package bus

type Bus struct{ subs map[string][]func(any) }

func New() *Bus { return &Bus{subs: map[string][]func(any){}} }

func On[T any](b *Bus, topic string, f func(T)) {
	b.subs[topic] = append(b.subs[topic], func(v any) {
		f(v.(T)) // want: failed-assertion
	})
}

func (b *Bus) Emit(topic string, v any) {
	for _, f := range b.subs[topic] {
		f(v)
	}
}
