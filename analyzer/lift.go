package analyzer

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/pegaa/pegaa/analyzer/cache"
	"github.com/pegaa/pegaa/frontend/clang"
	"github.com/pegaa/pegaa/frontend/cxx"
	"github.com/pegaa/pegaa/frontend/llvm"
	"github.com/pegaa/pegaa/frontend/textfile"
)

// liftModules compiles the sources among some inputs, and links them with the modules.
func (p *Program) liftModules(ctx context.Context, in *inputs) (err error) {
	sources, err := p.compile(ctx, in)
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
			p.progress("reading", int(opened.Add(1))-1, len(sources))
			return source.Open()
		}
	}
	p.prog, err = llvm.Read(ctx, append(sources, llvm.Source{Path: cxx.StandInPath, StandIn: true, Open: func() (io.ReadCloser, int64, error) {
		return io.NopCloser(strings.NewReader(cxx.StandIns)), 0, nil
	}}))
	return err
}

// compile returns the modules of the commands that succeed, and notes the others.
func (p *Program) compile(ctx context.Context, in *inputs) (sources []llvm.Source, err error) {
	type unit struct {
		packed []byte
		read   []cache.Input
		err    error
	}
	units := make([]unit, len(in.Commands))
	var done, compiled atomic.Int64
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, command := range in.Commands {
		group.Go(func() error {
			p.progress("compiling", int(done.Load()), len(units))
			defer done.Add(1)
			u, key, ok := &units[i], []any{"unit", in.Compiler, command}, false
			if u.packed, u.read, ok = p.options.Cache.Get(key); ok || ctx.Err() != nil {
				return ctx.Err()
			}
			compiled.Add(1)
			text, read, err := in.compiler.Compile(ctx, command)
			if u.err = err; err == nil {
				u.packed, u.read = clang.Pack(Version(), text), cache.Files(read...)
				p.options.Cache.Put(key, u.read, u.packed)
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil || len(units) == 0 {
		return nil, err
	}
	for i, u := range units {
		name := relative(p.options.Dir, in.Commands[i].File)
		if p.read = append(p.read, u.read...); u.err != nil {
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
	p.stats.Units, p.stats.Compiled = len(units), int(compiled.Load())
	p.finish("compile")
	return sources, nil
}

// moduleName matches the lines at the start of a module that say where it was made.
var moduleName = regexp.MustCompile(`\A(; ModuleID = .*\n)?(source_filename = .*\n)?`)

// Lift returns the lifted unit for one source or module, and the files that it was made from. Paths
// under root are recorded as relative to that, so the unit does not depend on where the checkout is.
func Lift(ctx context.Context, name, root string, options Options) (unit []byte, read []string, err error) {
	in, err := classify([]string{name}, options)
	var text []byte
	switch {
	case err != nil:
	case len(in.Modules) == 1:
		read = in.Modules
		text, err = readModule(ctx, name)
	case clang.IsSource(name):
		command := in.Commands[0]
		command.Args = append(command.Args, "-ffile-prefix-map="+root+string(filepath.Separator)+"=", "-fdebug-compilation-dir=.")
		text, read, err = in.compiler.Compile(ctx, command)
	default:
		err = fmt.Errorf("%s: this is no C or C++ source, and no module of LLVM IR", name)
	}
	if err != nil {
		return nil, nil, err
	}
	return clang.Pack(Version(), text[len(moduleName.Find(text)):]), read, nil
}

// readModule returns the text of a module, once it is known to be one: a build should fail at the step that is wrong.
func readModule(ctx context.Context, path string) ([]byte, error) {
	r, size, err := clang.Open(ctx, path, Version())
	if err != nil {
		return nil, err
	}
	text, err := textfile.ReadAll(textfile.Decode(r), size, clang.MaxModule)
	if err = errors.Join(err, r.Close()); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	_, err = llvm.Read(ctx, []llvm.Source{{Path: path, Open: func() (io.ReadCloser, int64, error) {
		return io.NopCloser(bytes.NewReader(text)), int64(len(text)), nil
	}}})
	return text, err
}
