package main

import (
	"os"

	"corpus/mailer_options_bad/mailer"
)

func main() {
	var opts []mailer.Option
	if os.Getenv("QUIET") != "" {
		opts = append(opts, mailer.Quiet())
	}
	m := mailer.New(opts...)
	m.Send("ada")
	m.Send("")
}
