package markup

import (
	"strings"
)

type block interface{ html() string }

type title struct{ text string }

type para struct{ lines []string }

func (t *title) html() string { return "<h1>" + t.text + "</h1>" }

func (p *para) html() string { return "<p>" + strings.Join(p.lines, " ") + "</p>" }

func Render(lines []string) string {
	var blocks []block
	var last block = &para{}
	blocks = append(blocks, last)
	for _, l := range lines {
		if strings.HasPrefix(l, "#") {
			last = &title{l[1:]}
			blocks = append(blocks, last)
			continue
		}
		p, ok := last.(*para)
		if !ok {
			p = &para{}
			last = p
			blocks = append(blocks, last)
		}
		p.lines = append(p.lines, l)
	}

	var b strings.Builder
	for _, x := range blocks {
		b.WriteString(x.html())
	}
	return b.String()
}
