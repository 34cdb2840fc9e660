package main

import (
	"fmt"
	"os"
	"strings"

	"corpus/shell_hooks_ok/hook"
)

func main() {
	hook.Add("greet", hook.Func(func(s string) string { return "hi " + s }))
	hook.Add("shout", hook.Func(strings.ToUpper))
	for _, a := range os.Args[1:] {
		fmt.Println(hook.Run("shout", a), hook.Run("greet", a))
	}
}
