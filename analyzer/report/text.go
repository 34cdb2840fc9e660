package report

import (
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Colours, as the parameters of a terminal's escape sequence.
const (
	bold    = "1"
	red     = "1;31"
	green   = "1;32"
	magenta = "1;35"
	cyan    = "36"
)

// maxQuoted is how many bytes of a line are shown on each side of the caret.
const maxQuoted = 160

type textWriter struct {
	strings.Builder
	colour  bool
	sources Sources
}

// WriteText writes a report for people to read.
func (r *Report) WriteText(w io.Writer, colour bool) error {
	t := textWriter{colour: colour, sources: Sources{}}
	for _, f := range r.Findings {
		if !f.IsKnown {
			t.finding(f)
		}
	}
	t.printf("%s\n", r.summary())
	for _, note := range r.caveats() {
		t.WriteString(Printable(note) + "\n")
	}
	return t.flush(w)
}

func (t *textWriter) flush(w io.Writer) error {
	_, err := io.WriteString(w, t.String())
	return err
}

func (t *textWriter) printf(format string, args ...any) { _, _ = fmt.Fprintf(t, format, args...) }

func (t *textWriter) paint(colour, text string) string {
	if text = Printable(text); t.colour {
		return "\x1b[" + colour + "m" + text + "\x1b[0m"
	}
	return text
}

func (t *textWriter) finding(f Finding) {
	colour := red
	if f.Level == Warning {
		colour = magenta
	}
	t.printf("%s %s %s [%s]\n", t.paint(bold, f.Location.String()+":"), t.paint(colour, string(f.Level)+":"), t.paint(bold, f.Message), f.Rule)
	t.quote(f.Location)
	t.path(f.Path)
	t.WriteByte('\n')
}

func (t *textWriter) path(steps []Step) {
	widest, digits := 0, len(fmt.Sprint(len(steps)))
	for _, step := range steps {
		widest = max(widest, columns(step.Location.String()))
	}
	for i, step := range steps {
		at := step.Location.String()
		t.printf("  %*d. %s%*s%s\n", digits, i+1, t.paint(cyan, at), widest-columns(at)+3, "", Printable(step.Message))
	}
}

// quote shows a line of source, with a caret under the column.
func (t *textWriter) quote(at Location) {
	line := strings.TrimPrefix(t.sources.Line(at), byteOrderMark)
	if line == "" {
		return
	}
	before, hasColumn := t.sources.before(at)
	after := line[len(before):]
	if cut := len(before) - maxQuoted; cut > 0 {
		before = "..." + strings.ToValidUTF8(before[cut:], "")
	}
	if len(after) > maxQuoted {
		after = strings.ToValidUTF8(after[:maxQuoted], "") + "..."
	}
	show := func(text string) string { return Printable(strings.ReplaceAll(text, "\t", "    ")) }
	number := fmt.Sprintf("%5d", at.Line)
	t.printf("%s | %s\n", number, show(before+after))
	if hasColumn {
		t.printf("%*s | %*s%s\n", len(number), "", columns(show(before)), "", t.paint(green, "^"))
	}
}

// columns returns how wide a terminal shows a text.
func columns(text string) int {
	n := utf8.RuneCountInString(text)
	for _, r := range text {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			n++
		} else if unicode.Is(unicode.Mn, r) {
			n--
		}
	}
	return n
}
