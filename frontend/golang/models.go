package golang

import (
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

const (
	arg0 ir.Args = 1
)

// models returns the models by their keys. The package standin calls them by those too.
func models() map[string]*ir.Model {
	all := ir.ArgsFrom(0)
	m := map[string]*ir.Model{
		"allocate": {Effect: ir.Allocate}, "zeroed": {Effect: ir.AllocZero}, "append": {Effect: ir.Append},
		"move": {Effect: ir.Move}, "safeMove": {Effect: ir.Move, IsSafe: true}, "fill": {Effect: ir.Fill}, "scribble": {Source: ir.Hidden, Writes: arg0},
		"lookup": {Effect: ir.Lookup}, "insert": {Effect: ir.Insert}, "remove": {Effect: ir.Remove},
		"nextSlot": {Effect: ir.NextSlot}, "countSlots": {Effect: ir.CountSlots},
		"push": {Effect: ir.Push}, "pushed": {Effect: ir.Pushed}, "pop": {Effect: ir.Pop}, "select": {Effect: ir.Select},
		"touch": {Effect: ir.Touch}, "same": {Effect: ir.Same}, "decode": {Effect: ir.Decode}, "assume": {Effect: ir.Assume}, "isFollowed": {Effect: ir.IsFollowed},
		"inBounds": {Effect: ir.Assume, IsBound: true}, "acquire": {Effect: ir.Open}, "release": {Effect: ir.Close},
		"panic": {Effect: ir.Throw}, "handle": {Effect: ir.BeginCatch}, "handled": {Effect: ir.EndCatch}, "recover": {Effect: ir.Recover}, "protect": {Effect: ir.Protect},
		"lock": {Effect: ir.Lock, Returns: ir.Zero}, "unlock": {Effect: ir.Unlock, Returns: ir.Zero}, "await": {Effect: ir.Await, Returns: ir.Zero},

		"size": onWord(ir.TextCall{Op: ir.Size}), "sameText": onWords(ir.Equal, 0), "order": onWords(ir.Order, 0), "join": onWords(ir.Join, 0),
		"part":   onWord(ir.TextCall{Op: ir.Part, From: 1, Count: 2}),
		"byteAt": onWord(ir.TextCall{Op: ir.ByteAt, From: 1}), "runeAt": onWord(ir.TextCall{Op: ir.RuneAt, From: 1}),
		"field":     onWord(ir.TextCall{Op: ir.NthField, B: ir.Operand{Kind: ir.Word, Arg: 1}, From: 2}),
		"number":    onWord(ir.TextCall{Op: ir.Ask, Query: ir.Number}),
		"isInteger": onWord(ir.TextCall{Op: ir.Ask, Query: ir.IsInteger, From: 1}),

		"strings.Index": onWords(ir.Ask, ir.FirstIndex), "strings.LastIndex": onWords(ir.Ask, ir.LastIndex),
		"strings.Contains": onWords(ir.Ask, ir.Contains), "strings.Compare": onWords(ir.Order, 0),
		"strings.HasPrefix": onWords(ir.Ask, ir.HasPrefix), "strings.HasSuffix": onWords(ir.Ask, ir.HasSuffix),
		"strings.TrimSpace": onWord(ir.TextCall{Op: ir.Map, Maps: strings.TrimSpace}),
		"strings.ToLower":   onWord(ir.TextCall{Op: ir.Map, Maps: strings.ToLower}),
		"strings.ToUpper":   onWord(ir.TextCall{Op: ir.Map, Maps: strings.ToUpper}),

		"exit":    {Effect: ir.Exit},
		"input":   {Source: ir.Input},
		"setting": {Source: ir.Setting, Text: &ir.TextCall{A: ir.Operand{Kind: ir.Word}}},
		"reads":   {Source: ir.Hidden},                          // it only looks at its arguments
		"changes": {Source: ir.Hidden, Writes: all, Keeps: all}, // it changes nothing but them
		"foreign": {Effect: ir.Yields, Source: ir.Hidden},
		"io":      {Effect: ir.Yields, Source: ir.Hidden, MayFail: true},
		"mayFail": {Source: ir.Hidden, MayFail: true},
	}
	for _, key := range []string{"reads", "changes", "foreign", "io"} {
		onReceiver := *m[key]
		onReceiver.Needs = arg0
		m[key+needsReceiver] = &onReceiver
	}
	return m
}

// needsReceiver ends the key of a model that faults on a nil receiver.
const needsReceiver = "!"

func onWord(t ir.TextCall) *ir.Model {
	t.Into, t.A = -1, ir.Operand{Kind: ir.Word}
	return &ir.Model{Effect: ir.Text, Text: &t}
}

func onWords(op ir.TextOp, query ir.Query) *ir.Model {
	return onWord(ir.TextCall{Op: op, Query: query, B: ir.Operand{Kind: ir.Word, Arg: 1}})
}

// environment returns the functions that read and write the environment.
func environment() ir.SupplyFunctions {
	name, afterReceiver := ir.Operand{Kind: ir.Word}, ir.Operand{Kind: ir.Word, Arg: 1}
	return ir.SupplyFunctions{Readers: map[string]ir.Operand{"os.Getenv": name}, Writers: map[string]ir.Operand{
		"os.Setenv": name, "os.Unsetenv": name, "os.Clearenv": {}, "syscall.Setenv": name, "syscall.Unsetenv": name, "syscall.Clearenv": {},
		"*testing.T.Setenv": afterReceiver, "*testing.common.Setenv": afterReceiver,
	}}
}
