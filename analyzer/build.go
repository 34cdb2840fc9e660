package analyzer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/pegaa/pegaa/analyzer/cache"
	"github.com/pegaa/pegaa/analyzer/diagnostic"
	"github.com/pegaa/pegaa/frontend/cxx"
	"github.com/pegaa/pegaa/frontend/ir"
	"github.com/pegaa/pegaa/frontend/link"
	"github.com/pegaa/pegaa/frontend/llvm"
)

// A build is some inputs, compiled and sorted into the groups of programs that are analysed together.
type build struct {
	options Options
	stats   Stats

	modules  []module
	plan     *link.Plan  // nil if there is nothing to choose
	packages *ir.Program // Go's, in place of the modules
	untested *ir.Program // the same without their tests, if they have been lifted with them

	read     []cache.Input
	failed   []string // sources that did not compile
	problems []error  // and why
	notes    []string
}

func prepare(ctx context.Context, in *inputs, options Options) (b *build, err error) {
	b = &build{options: options, notes: slices.Clone(in.notes)}
	if b.stats.start(); in.Patterns != nil {
		if b.packages, b.read, b.notes, err = liftPackages(ctx, in.Patterns, &options); err != nil {
			return nil, in.explain(err)
		}
		b.stats.finish("lift")
		return b, nil
	}
	if len(in.Jobs) > 0 {
		if err := b.compileJobs(ctx, in); err != nil {
			return nil, err
		}
		b.stats.finish("compile")
	}
	if err := b.openFiles(ctx, in.Modules); err != nil {
		return nil, err
	} else if !slices.ContainsFunc(b.modules, func(m module) bool { return m.open != nil }) {
		return nil, errors.Join(b.problems...)
	}
	if len(b.modules) > 1 || len(options.Targets) > 0 {
		err = b.formPrograms(ctx, in.Targets)
	}
	b.stats.finish("form programs")
	return b, err
}

func (b *build) formPrograms(ctx context.Context, targets []link.Target) error {
	units := make([]link.Unit, len(b.modules))
	err := b.eachModule(0, "reading symbols", func(i int, m *module) (err error) {
		if m.open != nil {
			m.Table, err = llvm.ReadTable(ctx, llvm.Source{Path: m.Path, Open: func() (text io.ReadCloser, size int64, err error) {
				text, m.size, err = m.open()
				return text, m.size, err
			}})
		}
		units[i] = m.Unit
		return err
	})
	if err != nil {
		return err
	}
	if b.plan, err = link.Form(units, targets, b.options.Targets); err != nil {
		return errors.Join(append(b.problems, err)...) // the target may be what did not compile
	}
	b.noteAmbiguities(b.plan.Ambiguities)
	return nil
}

// noteAmbiguities says a sentence for each set of units that a choice is between.
func (b *build) noteAmbiguities(all []link.Ambiguity) {
	for len(all) > 0 {
		var symbols, files []string
		suppliers := all[0].Suppliers
		for ; len(all) > 0 && slices.Equal(all[0].Suppliers, suppliers); all = all[1:] {
			symbols = append(symbols, diagnostic.Quote(cxx.SourceName(all[0].Symbol)))
		}
		for _, unit := range suppliers {
			files = append(files, b.modules[unit].Path)
		}
		choice := "which of " + someOf(files) + " is linked"
		if len(files) == 1 {
			choice = "which program has " + files[0]
		} else if len(slices.Compact(slices.Clone(files))) == 1 {
			choice = "which build of " + files[0] + " is linked"
		}
		b.notes = append(b.notes, fmt.Sprintf("Taken for unknown code, since nothing says %s: %s.", choice, someOf(slices.Compact(symbols))))
	}
}

// someOf lists the first few of some names.
func someOf(names []string) string {
	const most = 8
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	} else if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return names[0]
}

// groups returns what is analysed together. The groups of Go's packages have no members.
func (b *build) groups() []link.Group {
	if b.untested != nil {
		return []link.Group{{Programs: 1}, {Programs: 1, HasTests: true}}
	} else if b.plan == nil {
		return []link.Group{{Members: make([]link.Member, len(b.modules)), Programs: 1}}
	}
	return b.plan.Groups
}

// load links a group, and solves its aliases.
func (b *build) load(ctx context.Context, group link.Group, options Options) (p *Program, err error) {
	p = &Program{options: options, prog: b.packages, problems: b.problems}
	if b.untested != nil && !group.HasTests {
		p.prog = b.untested
	}
	if p.stats.start(); p.prog == nil {
		if p.prog, err = llvm.Read(ctx, b.sources(group, &options)); err != nil {
			return nil, err
		}
		p.stats.finish("lift")
		if cxx.Bind(p.prog); b.hasTests(group) {
			markTests(p.prog, options.Dir)
		}
		p.stats.finish("resolve")
	}
	p.stats.Programs = group.Programs
	return p, p.solve(ctx)
}

func (b *build) sources(group link.Group, options *Options) (sources []llvm.Source) {
	var opened atomic.Int64
	for _, member := range group.Members {
		if m := &b.modules[member.Unit]; m.open != nil {
			sources = append(sources, llvm.Source{Path: m.Path, Role: member.Role, KeepNames: options.KeepVariables, Open: func() (io.ReadCloser, int64, error) {
				options.progress("reading", int(opened.Add(1))-1, len(group.Members))
				return m.open()
			}})
		}
	}
	for _, text := range cxx.StandIns() {
		sources = append(sources, llvm.Source{Path: cxx.StandInPath, StandIn: true, Open: func() (io.ReadCloser, int64, error) {
			return io.NopCloser(strings.NewReader(text)), 0, nil
		}})
	}
	return sources
}
