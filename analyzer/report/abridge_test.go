package report

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
)

func TestAbridge(t *testing.T) {
	want := map[string]string{
		"Short":                         "Short",
		"Alone<with_one_long_argument>": "Alone<wi…rgument>",
		"Table<Key, Wide, small_hash, Allocator>": "Table<Ke…Wide…small_hash…locator>",
		"Table<Key, Wide, large_hash, Allocator>": "Table<Ke…Wide…large_hash…locator>",
		"Table<Key, Thin, large_hash, Allocator>": "Table<Ke…Thin…locator>",
		strings.Repeat("é", 30):                   strings.Repeat("é", 8) + "…" + strings.Repeat("é", 14),
		strings.Repeat("é", 31):                   strings.Repeat("é", 8) + "…" + strings.Repeat("é", 15),
	}
	if diff := cmp.Diff(want, abridge(slices.Collect(maps.Keys(want)), 16)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAbridgeKeepsNamesApart(t *testing.T) {
	random, pieces := rand.New(rand.NewPCG(3, 4)), []string{"a", "é", "<", ">", ", ", "int", "\xff", "\xfe", ""}
	for range 2000 {
		base := slices.Repeat([]string{pieces[random.IntN(len(pieces))]}, 100)
		var names []string
		for range 6 {
			base[random.IntN(len(base))] = pieces[random.IntN(len(pieces))]
			names = append(names, strings.Join(base, ""))
		}
		short, whose := abridge(names, 20), map[string]string{}
		for _, name := range names {
			text := short[name]
			if other, isTaken := whose[text]; isTaken && other != name || !utf8.ValidString(text) {
				t.Fatalf("%q and %q are both %q", name, other, text)
			}
			whose[text] = name
		}
	}
}
