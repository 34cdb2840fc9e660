package cxx

import (
	_ "embed"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

//go:embed libc.txt
var manualText string

// A page is an entry of libc.txt: words for the parameters in brackets, words for the result and the
// effect, and then the functions that it describes, on indented lines.
type page struct{ params, traits, names []string }

func manual() (pages []page) {
	for line := range strings.Lines(manualText) {
		switch line[0] {
		case '(':
			params, traits, _ := strings.Cut(line[1:], ")")
			pages = append(pages, page{params: strings.Fields(params), traits: strings.Fields(traits)})
		case '\t':
			last := &pages[len(pages)-1]
			last.names = append(last.names, strings.Fields(line)...)
		}
	}
	return pages
}

// A role is what a function does with one parameter.
type role uint16

const (
	reads    role = 1 << iota
	writes        // what the function works out, or input if it also has a size
	needs         // a null faults
	sized         // likewise, unless the size is 0
	keeps         // it is used after the call
	isFormat      // as for printf or scanf
	isWide        // of wchar_t
	isFactor      // a factor of how many bytes are read or written
	isLimit       // it bounds the result
	isStream
	isRest // it stands for all further arguments
)

// roles holds the words for parameters. Those with one role differ in what a valid argument is.
var roles = map[string]role{
	"n": 0, "real": 0, "base": 0, "count": 0, "room": 0, "family": 0, "fd": 0, "list": 0, "...": isRest, "outs...": isRest | writes,
	"size": isFactor, "limit": isLimit, "limit+size": isLimit | isFactor,
	"str": needs, "mode": needs, "wstr": needs, "in": needs, "dir": needs, "str?": reads, "path": reads, "in?": reads,
	"src": reads | sized, "wsrc": reads, "dst": reads | writes | sized, "bytes": reads | writes | sized, "bytes?": reads | writes,
	"text": needs | writes, "wtext": reads | writes, "template": needs | writes, "out": needs | writes, "out?": reads | writes, "end": writes,
	"dir?": reads, "vfmt": needs, "fmt": needs | isFormat, "wfmt": needs | isFormat | isWide, "file": needs | isStream, "file?": reads | isStream, "kept": keeps,
}

// The words for results and effects. A function without a source gives what is not known.
var (
	sources = map[string]ir.Source{"pure": ir.Computed, "input": ir.Input, "setting": ir.Setting}
	effects = map[string]ir.Effect{"opens": ir.Open, "adopts": ir.OpenOver, "pair": ir.OpenPair, "closes": ir.Close, "reopens": ir.Reopen, "yields": ir.Yields}
	results = map[string]ir.Returns{
		"void": ir.Zero, "first": ir.First, "first?": ir.Inside, "inside": ir.Inside, "within": ir.Within, "line": ir.Line, "parsed": ir.Parsed, "items": ir.Items,
		"pointer": ir.NotNull, "pointer?": ir.Nullable, "stream": ir.Data, "folder": ir.Data,
	}
	bounds = map[string]int64{"int": math.MaxInt32, "long": math.MaxInt64}
)

// model returns what a page says. streamsCallBack says that the program may have streams that run its code, or write its variables.
func (p page) model(streamsCallBack bool) ir.Model {
	m := ir.Model{Source: ir.Hidden, CallsBack: streamsCallBack && slices.Contains(p.traits, "stdio")}
	for i, word := range p.params {
		r, arg := roles[word], ir.Args(1)<<i
		if r&isRest != 0 {
			arg = ir.ArgsFrom(i)
		}
		for flag, set := range map[role]*ir.Args{reads: &m.Reads, writes: &m.Writes, needs: &m.Needs, sized: &m.Sized, keeps: &m.Keeps, isFormat: &m.Format, isFactor: &m.Size, isLimit: &m.Count} {
			if r&flag != 0 {
				*set |= arg
			}
		}
		m.IsWide, m.CallsBack = m.IsWide || r&isWide != 0, m.CallsBack || r&isStream != 0 && streamsCallBack
	}
	for _, word := range p.traits {
		if source, ok := sources[word]; ok {
			m.Source = source
		} else if least, most, ok := strings.Cut(word, ".."); ok {
			m.Min, _ = strconv.ParseInt(least, 10, 64)
			if m.Max, ok = bounds[most]; !ok {
				m.Max, _ = strconv.ParseInt(most, 10, 64)
			}
		}
		m.Effect, m.Returns, m.Rewinds = max(m.Effect, effects[word]), max(m.Returns, results[word]), m.Rewinds || word == "rewinds"
	}
	return m
}
