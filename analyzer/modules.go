package analyzer

import (
	"context"
	"errors"
	"io"
	"strings"
	"sync/atomic"

	"github.com/pegaa/pegaa/analyzer/cache"
	"github.com/pegaa/pegaa/frontend/clang"
	"github.com/pegaa/pegaa/frontend/cxx"
	"github.com/pegaa/pegaa/frontend/llvm"
)

// liftModules compiles the sources among some inputs, and links them with the modules.
func (p *Program) liftModules(ctx context.Context, in *inputs) (err error) {
	sources, err := p.compiledSources(ctx, in)
	if err != nil {
		return err
	}
	for _, path := range in.Modules {
		sources = append(sources, llvm.Source{Path: path, Open: func() (io.ReadCloser, int64, error) { return clang.Open(ctx, path, Version()) }})
	}
	p.read = append(p.read, cache.Files(in.Modules...)...)
	var opened atomic.Int64
	for i, source := range sources {
		sources[i].KeepNames, sources[i].Open = p.options.KeepVariables, func() (io.ReadCloser, int64, error) {
			p.options.progress("reading", int(opened.Add(1))-1, len(sources))
			return source.Open()
		}
	}
	p.prog, err = llvm.Read(ctx, append(sources, llvm.Source{Path: cxx.StandInPath, StandIn: true, Open: func() (io.ReadCloser, int64, error) {
		return io.NopCloser(strings.NewReader(cxx.StandIns)), 0, nil
	}}))
	return err
}

// compiledSources returns the modules of the commands that succeed, and notes the others.
func (p *Program) compiledSources(ctx context.Context, in *inputs) (sources []llvm.Source, err error) {
	units, read, err := compile(ctx, in.compiler, in.Commands, &p.options)
	if p.read = read; err != nil || len(units) == 0 {
		return nil, err
	}
	for i, u := range units {
		name := relative(p.options.Dir, in.Commands[i].File)
		if u.isFresh {
			p.stats.Compiled++
		}
		if u.err != nil {
			p.failed, p.problems = append(p.failed, name), append(p.problems, u.err)
			continue
		}
		sources = append(sources, llvm.Source{Path: name, Open: func() (io.ReadCloser, int64, error) {
			text, err := clang.Unpack(Version(), u.packed)
			if err != nil {
				return nil, 0, err
			}
			return text, text.Size, nil
		}})
	}
	if len(sources)+len(in.Modules) == 0 {
		return nil, errors.Join(p.problems...)
	}
	p.stats.Units = len(units)
	p.finish("compile")
	return sources, nil
}
