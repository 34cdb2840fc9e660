package notify

type sender interface{ send(string) string }

type channel string

func (c channel) send(m string) string { return string(c) + ": " + m }

var senders = map[string]sender{}

func init() {
	senders["mail"] = channel("mail")
	senders["chat"] = channel("chat")
	senders["page"] = channel("pager")
}

func route(level int) string {
	switch {
	case level >= 5:
		return "pager"
	case level >= 2:
		return "chat"
	}
	return "mail"
}

func Alert(msg string, level int) string {
	return senders[route(level)].send(msg) // want: null-deref
}
