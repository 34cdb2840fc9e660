package widget

type Widget interface{ Load(string) }

func Make[T any, P interface {
	*T
	Widget
}](text string) Widget {
	var p P

	var w Widget = p
	if text != "" {
		w.Load(text)
	}
	return w
}
