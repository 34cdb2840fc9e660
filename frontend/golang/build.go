package golang

import (
	"cmp"
	"context"
	"go/types"
	"slices"
	"sync/atomic"

	"golang.org/x/tools/go/ssa"
)

// lower returns the units of the packages that are followed, in an order that does not depend on
// the work. A package with its tests comes before the same one without.
func (l *loader) lower(ctx context.Context, all []*loaded, config Config) (units []*Unit, err error) {
	followed := slices.DeleteFunc(slices.Clone(all), func(p *loaded) bool { return !p.isFollowed })
	fresh := slices.DeleteFunc(slices.Clone(followed), func(p *loaded) bool { return p.need != needsLowering })
	prog, source := l.createPackages(followed, config), l.sourceFor(all, config)
	inParallel(fresh, func(p *loaded) { prog.Package(p.Types).Build() })
	var done atomic.Int64
	inParallel(fresh, func(p *loaded) {
		if ctx.Err() != nil {
			return
		}
		source := source
		source.Package, source.Files, source.Names = prog.Package(p.Types), p.files, p.CompiledGoFiles
		if p.unit = Lower(source); l.store != nil && !config.KeepNames {
			l.store.Keep(p.keyOf("unit"), p.unit.pack())
		}
		config.Progress("lowering", int(done.Add(1)), len(fresh))
	})
	slices.SortFunc(followed, func(a, b *loaded) int {
		return cmp.Or(cmp.Compare(a.PkgPath, b.PkgPath), len(b.CompiledGoFiles)-len(a.CompiledGoFiles), cmp.Compare(a.ID, b.ID))
	})
	for _, p := range followed {
		units = append(units, p.unit)
	}
	return units, ctx.Err()
}

func (l *loader) createPackages(followed []*loaded, config Config) *ssa.Program {
	mode := ssa.InstantiateGenerics
	if config.KeepNames {
		mode |= ssa.GlobalDebug
	}
	prog := ssa.NewProgram(l.fset, mode)
	for _, p := range followed {
		if p.need == needsNothing {
			continue
		}
		for _, imported := range p.Imports {
			if prog.Package(imported.Types) == nil {
				prog.CreatePackage(imported.Types, nil, nil, true)
			}
		}
		prog.CreatePackage(p.Types, p.files, p.info, true)
		p.info = nil
	}
	return prog
}

// sourceFor returns what the sources of all units have in common.
func (l *loader) sourceFor(all []*loaded, config Config) Source {
	byTypes := map[*types.Package]*loaded{}
	for _, p := range all {
		if byTypes[p.Types] = p; p.ID == p.PkgPath { // it may have no types but those that stored ones mention
			byTypes[l.byPath[p.PkgPath]] = p
		}
	}
	delete(byTypes, nil)
	factsOf := func(p *types.Package) facts {
		if byTypes[p] == nil || byTypes[p].facts == nil {
			return facts{}
		}
		return byTypes[p].facts()
	}
	return Source{
		KeepNames:  config.KeepNames,
		Tests:      config.Tests,
		Overlay:    l.overlay,
		IsOwn:      func(p *types.Package) bool { return byTypes[p] != nil && byTypes[p].isOwn },
		IsFollowed: func(p *types.Package) bool { return byTypes[p] != nil && byTypes[p].isFollowed },
		IsStandard: func(p *types.Package) bool {
			return byTypes[p] != nil && byTypes[p].Module == nil && IsStandard(p.Path())
		},
		Traits:       func(fn *types.Func) Traits { return factsOf(fn.Pkg()).Traits[TraitsName(fn)] },
		Enumerations: func(p *types.Package) map[string][]int64 { return factsOf(p).Enumerations },
	}
}
