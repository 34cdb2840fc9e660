package standin

func Reflect_TypeOf(v any) any {
	if isFollowed(v) && v == nil {
		return nil
	}
	t := readsBox[any](v)
	assume(!isFollowed(v) || t != nil)
	return t
}
