package hook

type Func func(string) string

var table = map[string]any{}

func Add(name string, f any) { table[name] = f }

func Run(name, arg string) string {
	v, found := table[name]
	if !found {
		return arg
	}
	f, _ := v.(Func)
	return f(arg)
}
