package main

import (
	"fmt"
	"slices"
)

type Watcher interface{ Notify(string) }

type WatchFunc func(string)

func (f WatchFunc) Notify(s string) { f(s) }

type Door struct{ watchers []Watcher }

func (d *Door) Watch(w Watcher) (cancel func()) {
	d.watchers = append(d.watchers, w)
	return func() {
		if i := slices.Index(d.watchers, w); i >= 0 { // want: uncomparable
			d.watchers = slices.Delete(d.watchers, i, i+1)
		}
	}
}

func main() {
	var d Door
	f := WatchFunc(func(s string) { fmt.Println(s) })
	cancel := d.Watch(f)
	defer cancel()
	for _, w := range d.watchers {
		w.Notify("open")
	}
}
