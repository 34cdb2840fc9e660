package main

import "context"
import "log/slog"

type H struct {
	slog.Handler
	last *slog.Record
}

func (h *H) Enabled(context.Context, slog.Level) bool      { return true }
func (h *H) Handle(_ context.Context, r slog.Record) error { h.last = &r; return nil }
func main()                                                { h := &H{}; slog.New(h).Info("x"); println(h.last.Message) }
