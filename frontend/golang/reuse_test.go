package golang_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pegaa/pegaa/frontend/golang"
	"github.com/pegaa/pegaa/frontend/ir"
)

var edited = flag.String("edited", "testdata/layers", "the folder of a module to make random edits in, in a copy")

// A memoryStore counts the units and the other entries that it has been given.
type memoryStore struct {
	sync.Map
	units, others atomic.Int64
}

func (s *memoryStore) Recall(key any) ([]byte, bool) {
	value, ok := s.Load(fmt.Sprint(key))
	data, _ := value.([]byte)
	return data, ok
}

func (s *memoryStore) Keep(key any, data []byte) {
	if s.Store(fmt.Sprint(key), data); strings.Contains(fmt.Sprint(key), "unit") {
		s.units.Add(1)
	} else {
		s.others.Add(1)
	}
}

// describe returns all that there is to know of each symbol.
func describe(prog *ir.Program) (all []string) {
	for sym, s := range prog.Symbols[ir.FirstSym:] {
		text := fmt.Sprintln(s.Name, s.Exported, prog.Language.Name(ir.FirstSym+ir.Sym(sym)))
		if s.Var != nil {
			v := *s.Var
			if v.Place.Scope != nil {
				text, v.Place.Scope = text+fmt.Sprintln(*v.Place.Scope), nil
			}
			text += fmt.Sprintln(v)
		}
		if s.Func != nil {
			f := *s.Func
			for _, place := range f.Places {
				text += fmt.Sprintln(*place.Scope, place.Line, place.Col, place.InlinedAt)
			}
			for _, class := range f.Classes {
				text += fmt.Sprintln(class)
			}
			if f.Model != nil {
				text += fmt.Sprintln(f.Model.Effect)
			}
			f.Places, f.Classes, f.Model = nil, nil, nil
			text += fmt.Sprintln(f)
		}
		all = append(all, text)
	}
	return all
}

func copyOf(t *testing.T, module string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(module)); err != nil {
		t.Fatal(err)
	}
	return dir
}

func edit(t *testing.T, path string, change func(string) string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err == nil {
		err = os.WriteFile(path, []byte(change(string(text))), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestOnlyWhatAnEditAffectsIsLoweredAgain(t *testing.T) {
	dir, store := copyOf(t, "testdata/layers"), &memoryStore{}
	load(t, golang.Config{Dir: dir, Store: store})
	for file, want := range map[string]int64{"main.go": 1, "shop/shop.go": 2, "list/list.go": 3, "kind/kind.go": 3} {
		store.units.Store(0)
		store.others.Store(0)
		edit(t, filepath.Join(dir, file), func(text string) string { return text + "\n" })
		if load(t, golang.Config{Dir: dir, Store: store}); store.units.Load() != want || store.others.Load() != 0 {
			t.Errorf("after an edit of %s: want %d units and nothing else, got %d and %d", file, want, store.units.Load(), store.others.Load())
		}
	}
}

// Each edit moves the lines of a file, or adds a constant or a function. The store loses some entries in between.
func TestEditsGiveTheProgramOfAColdRun(t *testing.T) {
	dir, store, random := copyOf(t, *edited), &memoryStore{}, rand.New(rand.NewPCG(1, 2))
	files, _ := filepath.Glob(filepath.Join(dir, "*.go"))
	deeper, _ := filepath.Glob(filepath.Join(dir, "*", "*.go"))
	files = append(files, deeper...)
	for round := range 8 {
		edit(t, files[random.IntN(len(files))], func(text string) string {
			return [...]string{
				"\n" + text, strings.Replace(text, "\nfunc ", "\n\nfunc ", 1), strings.Replace(text, "\t// more\n", fmt.Sprintf("\t// more\n\tadded%d\n", round), 1),
				text + fmt.Sprintf("\nfunc Added%d(p *int) int { return *p }\n", round),
			}[random.IntN(4)]
		})
		config := golang.Config{Dir: dir, Tests: round%4 == 3}
		cold := describe(load(t, config))
		config.Store = store
		if diff := cmp.Diff(cold, describe(load(t, config))); diff != "" {
			t.Fatalf("round %d (-cold +warm):\n%.3000s", round, diff)
		}
		store.Range(func(key, _ any) bool {
			if text := key.(string); round%3 == 2 && text[len(text)-3]%4 == 0 {
				store.Delete(key)
			}
			return true
		})
	}
}
