package widget

type Widget interface{ Load(string) }

func Make[T any, P interface {
	*T
	Widget
}](text string) Widget {
	var p P = new(T)

	var w Widget = p
	if text != "" {
		w.Load(text)
	}
	return w
}
