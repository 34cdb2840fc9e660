package vet

import (
	"cmp"
	"fmt"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/frontend/golang"
)

// A fact is all that a package tells those that import it. It has no maps, so that it is always
// encoded alike.
type fact struct {
	Traits []namedTraits // by name
	Unit   []byte        // from golang.Export; empty if the package is not followed
	Counts []evidence.Count
}

type namedTraits struct {
	Name string
	golang.Traits
}

func (*fact) AFact() {}

func (f *fact) String() string { return fmt.Sprintf("%d bytes of code", len(f.Unit)) }

func newFact(pass *analysis.Pass) *fact {
	f, traits := &fact{}, golang.FindTraits(pass.Files)
	for _, name := range slices.Sorted(maps.Keys(traits)) {
		f.Traits = append(f.Traits, namedTraits{name, traits[name]})
	}
	return f
}

// imports holds the facts of a package and of those that it imports itself. Not every driver has others.
type imports struct {
	own   *types.Package
	facts map[*types.Package]*fact
}

func importFacts(pass *analysis.Pass, own *fact) imports {
	all := imports{pass.Pkg, map[*types.Package]*fact{pass.Pkg: own}}
	for _, p := range pass.Pkg.Imports() {
		if f := new(fact); pass.ImportPackageFact(p, f) {
			all.facts[p] = f
		}
	}
	return all
}

// counts returns the evidence from the imports. It is never nil.
func (i imports) counts() []evidence.Count {
	all := []evidence.Count{}
	for p, f := range i.facts {
		if p != i.own {
			all = append(all, f.Counts...)
		}
	}
	return all
}

func (i imports) isFollowed(p *types.Package) bool {
	return p == i.own || i.facts[p] != nil && len(i.facts[p].Unit) > 0
}

func (i imports) traits(fn *types.Func) golang.Traits {
	f := i.facts[fn.Pkg()]
	if f == nil {
		return golang.Traits{Recovers: fn.Pkg() != nil && !golang.IsStandard(fn.Pkg().Path())}
	}
	if at, ok := slices.BinarySearchFunc(f.Traits, golang.TraitsName(fn), func(t namedTraits, name string) int { return cmp.Compare(t.Name, name) }); ok {
		return f.Traits[at].Traits
	}
	return golang.Traits{}
}

// unitsAfter returns a unit, and then new copies of those of the imports.
func (i imports) unitsAfter(own *golang.Unit) ([]*golang.Unit, error) {
	units := []*golang.Unit{own}
	for _, p := range slices.SortedFunc(maps.Keys(i.facts), func(a, b *types.Package) int { return cmp.Compare(a.Path(), b.Path()) }) {
		if p != i.own && i.isFollowed(p) {
			unit, err := golang.Import(i.facts[p].Unit)
			if err != nil {
				return nil, fmt.Errorf("the facts of %s: %w", p.Path(), err)
			}
			units = append(units, unit)
		}
	}
	return units, nil
}
