package grants

import (
	"strings"
)

type subject interface{ label() string }

type user string

func (u user) label() string { return string(u) }

type group struct{ path []string }

func (g group) label() string { return strings.Join(g.path, "/") }

func parse(s string) subject {
	if strings.Contains(s, ".") {
		return group{strings.Split(s, ".")}
	}
	return user(s)
}

func Revoke(users []string, who string) int {
	granted := map[subject]bool{user("root"): true}
	for _, u := range users {
		granted[user(u)] = true
	}
	target := parse(who)
	delete(granted, target) // want: uncomparable
	return len(granted)
}
