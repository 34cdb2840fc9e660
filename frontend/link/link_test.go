package link

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"
	"unique"

	"github.com/google/go-cmp/cmp"
)

// parseUnits reads "PATH SYMBOL...; ...". A symbol is defined strongly, unless it starts with ~ (weakly),
// with . (hidden), with > (only used) or with ? (used weakly). A path that ends in ! is named by the user.
func parseUnits(text string) (units []Unit) {
	kinds := map[byte]Symbol{'~': {Binding: Weak}, '.': {Binding: Strong, IsHidden: true}, '>': {}, '?': {MayLack: true}}
	for line := range strings.SplitSeq(text, ";") {
		words := strings.Fields(line)
		name, isNamed := strings.CutSuffix(words[0], "!")
		u := Unit{Path: name, Source: "/" + name, IsNamed: isNamed}
		for _, word := range words[1:] {
			s, hasMark := kinds[word[0]]
			if !hasMark {
				s.Binding = Strong
			}
			s.Name = unique.Make(strings.TrimLeft(word, "~.>?"))
			u.Symbols = append(u.Symbols, s)
		}
		units = append(units, u)
	}
	return units
}

// parseTargets reads "FILE INPUT...; ...". An input is a unit or an earlier target, which a + links whole.
func parseTargets(text string, units []Unit) (targets []Target) {
	inputs := map[string]Input{}
	for i, u := range units {
		inputs[u.Path] = Input{Index: i}
	}
	for line := range strings.SplitSeq(text, ";") {
		words := strings.Fields(line)
		t := Target{Names: words[:1], Kind: map[string]Kind{".a": Archive, ".so": SharedLibrary}[path.Ext(words[0])]}
		for _, word := range words[1:] {
			in := inputs[strings.TrimPrefix(word, "+")]
			in.IsWhole = word[0] == '+'
			t.Inputs = append(t.Inputs, in)
		}
		inputs[words[0]], targets = Input{Index: len(targets), IsTarget: true}, append(targets, t)
	}
	return targets
}

// describe lists a program's units, and what the first of them gets for f.
func describe(p *program) string {
	var paths []string
	for _, unit := range p.order {
		paths = append(paths, p.units[unit].Path)
	}
	text := strings.Join(paths, " ")
	n := name(slices.Index(p.spellings, unique.Make("f")))
	switch r := p.resolve(p.order[0], n); {
	case r.isUnknown || r.binding == Undefined:
		return text + ": unknown"
	case r.binding == Weak:
		return text + ": weak"
	default:
		return text + ": " + p.units[r.unit].Path
	}
}

func TestLinkingTargets(t *testing.T) {
	for _, test := range []struct{ name, units, targets, want string }{
		{"only needed members", "m main >f; a f >g; b g; c h", "l.a b a c; app m l.a", "m a b: a"},
		{"a whole archive", "m main >f; a f; c h", "l.a a c; app m +l.a", "m a c: a"},
		{"the first archive", "m main >f; a f; b f", "a.a a; b.a b; app m b.a a.a", "m b: b"},
		{"an object before an archive", "m main >f; a f; b f", "a.a a; app m b a.a", "m b: b"},
		{"archives that need each other", "m main >g; a g >h; b h >f; c f", "a.a a c; b.a b; app m a.a b.a", "m a b c: c"},
		{"main from an archive", "t f; m main >f", "l.a m; app t l.a", "t m: t"},
		{"a strong object over a weak one", "m main >f; w ~f; s f", "app m w s", "m w s: s"},
		{"no member for what is defined weakly", "m main ~f; s f", "l.a s; app m l.a", "m: weak"},
		{"the first member, though weak", "m main >f; s f; w ~f", "l.a w s; app m l.a", "m w: weak"},
		{"no member for a weak reference", "m main ?f; a f", "l.a a; app m l.a", "m: unknown"},
		{"a weak reference to what is there", "m main ?f >g; a f g", "l.a a; app m l.a", "m a: a"},
		{"the first shared library", "m main >f; a f; b f", "a.so a; b.so b; app m b.so a.so", "m b a: b"},
		{"a weak one of its own over a library's", "m main ~f; a f", "a.so a; app m a.so", "m a: weak"},
		{"its own over a library's weak one", "m main >f; w ~f; s f", "w.so w; app m w.so s", "m w s: s"},
		{"not what a library hides", "m main >f; h .f; b f", "h.so h; b.a b; app m h.so b.a", "m h b: b"},
		{"its own copy of what a library hides", "m main >f; s >f; h .f", "h.a h; s.so s h.a; app m s.so h.a", "m s h: h"},
	} {
		t.Run(test.name, func(t *testing.T) {
			units := parseUnits(test.units)
			plan, err := Form(units, parseTargets(test.targets, units), []string{"app"})
			if err != nil {
				t.Fatal(err)
			}
			if got := describe(plan.groups[0].programs[0]); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestFormingFromMains(t *testing.T) {
	for _, test := range []struct {
		name, units string
		want        []string // the programs that have a main, and then the ambiguities
	}{
		{"the only supplier", "m main >f; a f; b g", []string{"m a: a"}},
		{"the nearest", "x/m main >f; x/a f; y/m main >f; y/a f", []string{"x/m x/a: x/a", "y/m y/a: y/a"}},
		{"none that clashes", "m main >f g; a f g; b f", []string{"m b: b"}},
		{"not another program's", "m main >f; t main f", []string{"m: unknown", "t: t"}},
		{"settled by another symbol", "m main >f >g; a f; b f g", []string{"m b: b"}},
		{"ambiguous", "m main >f; a f; b f", []string{"m: unknown", "f in [1 2]"}},
		{"ambiguous among named units", "m! main >f; a! f; b! f", []string{"m: unknown", "f in [1 2]"}},
		{"a named unit that nothing needs", "m! main ?f; a! f", []string{"m a: a"}},
		{"a weak reference", "m main ?f; a f", []string{"m: unknown"}},
		{"a default that is replaced nearby", "x/m main ~f; y/m main ~f; x/s f", []string{"x/m x/s: x/s", "y/m: weak"}},
		{"a default that may be replaced", "x/m main ~f; y/m main ~f; s f", []string{"x/m: unknown", "y/m: unknown", "f in [2]"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			plan, err := Form(parseUnits(test.units), nil, nil)
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, g := range plan.groups {
				for _, p := range g.programs {
					if p.main != noUnit {
						got = append(got, describe(p))
					}
				}
			}
			for _, a := range plan.Ambiguities {
				got = append(got, fmt.Sprint(a.Symbol, " in ", a.Suppliers))
			}
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}

func TestGroups(t *testing.T) {
	for _, test := range []struct {
		name, units string
		want        []int // how many programs each has
	}{
		{"a shared unit", "a main >g; b main >g; l g", []int{2}},
		{"nothing shared", "a main; b main", []int{1, 1}},
		{"a shared unit that calls back", "a main f >g; b main f >g; l g >f", []int{1, 1}},
		{"a hook that only one has", "a main f >g; b main >g; l g ?f", []int{1, 1}},
	} {
		t.Run(test.name, func(t *testing.T) {
			plan, err := Form(parseUnits(test.units), nil, nil)
			if err != nil {
				t.Fatal(err)
			}
			var got []int
			for _, g := range plan.Groups {
				got = append(got, g.Programs)
			}
			if !slices.Equal(got, test.want) {
				t.Errorf("got %v, want %v", got, test.want)
			}
		})
	}
}

func TestWrongTargets(t *testing.T) {
	units := parseUnits("m main; a f")
	targets := parseTargets("l.a a; app m; foreign l.a", units)
	for name, want := range map[string]string{
		"ap":      "there is no target 'ap'; the targets are app, foreign, l.a",
		"foreign": "the target 'foreign' links none of the C and C++ that was given",
	} {
		if _, err := Form(units, targets, []string{name}); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
	}
}
