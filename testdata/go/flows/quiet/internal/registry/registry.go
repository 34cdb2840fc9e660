package registry

var all = map[string]func(){}

func Add(name string, run func()) { all[name] = run }
func Lookup(name string) func()   { return all[name] }
