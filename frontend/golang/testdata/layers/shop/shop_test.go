package shop

import "testing"

func TestOpen(t *testing.T) { t.Log(Open("", 0, 1)) }
