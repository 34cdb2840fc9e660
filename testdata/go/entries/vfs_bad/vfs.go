package vfs

type dir struct{ children []string }

type file struct{ data string }

type FS struct{ nodes map[string]any }

func New() *FS { return &FS{nodes: map[string]any{"/": &dir{}}} }

func (f *FS) Mkdir(path string) { f.nodes[path] = &dir{} }

func (f *FS) Write(path, data string) { f.nodes[path] = &file{data} }

func (f *FS) Count(path string) int {
	d, _ := f.nodes[path].(*dir)
	if _, exists := f.nodes[path]; !exists {
		return -1
	}
	return len(d.children) // want: null-deref-after-cast
}

func Preview(name string) int { f := New(); f.Write("readme", "hello"); return f.Count(name) }
