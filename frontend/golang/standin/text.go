package standin

func Strings_Cut(s, separator string) (before, after string, found bool) {
	i := index(s, separator)
	switch {
	case !isFollowed(i):
		return readsText[string](s), readsText[string](s), i >= 0
	case i < 0:
		return s, "", false
	}
	return s[:i], s[i+len(separator):], true
}

func Strings_CutPrefix(s, prefix string) (string, bool) {
	switch has := hasPrefix(s, prefix); {
	case !isFollowed(has):
		return readsText[string](s), has
	case has:
		return s[len(prefix):], true
	}
	return s, false
}

func Strings_CutSuffix(s, suffix string) (string, bool) {
	switch has := hasSuffix(s, suffix); {
	case !isFollowed(has):
		return readsText[string](s), has
	case has:
		return s[:len(s)-len(suffix)], true
	}
	return s, false
}

func Strings_TrimPrefix(s, prefix string) string {
	s, _ = Strings_CutPrefix(s, prefix)
	return s
}

func Strings_TrimSuffix(s, suffix string) string {
	s, _ = Strings_CutSuffix(s, suffix)
	return s
}

// fields splits a text at a byte, or at blanks if the separator is empty.
func fields(s, separator string) (all []string) {
	for i := 0; ; i++ {
		next, exists := field(s, separator, i)
		if !isFollowed(exists) {
			return readsText[[]string](s)
		}
		if !exists {
			return all
		}
		all = append(all, next)
	}
}

func Strings_Fields(s string) []string { return fields(s, "") }

func Strings_Split(s, separator string) []string {
	if !isFollowed(len(separator)) || len(separator) != 1 || separator == "\x00" {
		return readsText[[]string](s)
	}
	return fields(s, separator)
}

func Strings_Join(parts []string, separator string) (joined string) {
	if !isFollowed(len(parts)) {
		return reads[string]()
	}
	for i, part := range parts {
		if i > 0 {
			joined += separator
		}
		joined += part
	}
	return joined
}

func Strconv_Atoi(s string) (int, error) {
	switch kind := isInteger(s, 64); {
	case !isFollowed(kind):
		return readsOrFails(s)
	case kind == 1:
		return number(s), nil
	case kind == 2: // as for one that is too large, which gives the limit
		return readsText[int](s), SomeError()
	}
	return 0, SomeError()
}
