package analyzer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/pegaa/pegaa/analyzer/cache"
	"github.com/pegaa/pegaa/frontend/clang"
	"github.com/pegaa/pegaa/frontend/ir"
	"github.com/pegaa/pegaa/frontend/link"
	"github.com/pegaa/pegaa/frontend/textfile"
)

// A module is a unit of C or C++ that is ready to be read.
type module struct {
	link.Unit
	open clang.Opener // nil if it did not compile
	size int64        // of its text, once that is known
}

// compileJobs adds a module for each job.
func (b *build) compileJobs(ctx context.Context, in *inputs) error {
	compiled, err := b.compileWithAssertions(ctx, in)
	if err != nil {
		return err
	}
	for i, job := range in.Jobs {
		m := module{Unit: link.Unit{
			Path: relative(b.options.Dir, job.File), Source: filepath.ToSlash(job.File), Database: job.Database, Flags: job.Args, IsNamed: job.Database == "",
		}}
		if len(job.Objects) > 0 {
			m.Object = filepath.ToSlash(job.Objects[0])
		}
		if c := compiled[i]; c.err == nil {
			m.open, err = clang.OpenData(ctx, m.Path, c.packed, Version())
		} else if last := len(b.failed) - 1; last < 0 || b.failed[last] != m.Path {
			b.failed, b.problems = append(b.failed, m.Path), append(b.problems, c.err)
		}
		if err != nil {
			return err
		}
		b.modules = append(b.modules, m)
		b.stats.Compiled += int(ir.Bool(compiled[i].isFresh))
		b.stats.Sharing += int(ir.Bool(compiled[i].isSharing))
	}
	b.stats.Units = len(in.Jobs)
	return nil
}

// compileWithAssertions falls back to the build's own flags for a source whose assertions do not compile.
func (b *build) compileWithAssertions(ctx context.Context, in *inputs) (compiled []compilation, err error) {
	var commands, again []clang.Command
	for _, job := range in.Jobs {
		commands = append(commands, job.Command)
	}
	if compiled, b.read, err = compile(ctx, in.compiler, commands, &b.options); err != nil {
		return nil, err
	}
	var failed []int
	for i, job := range in.Jobs {
		if job.Args = job.ReleaseArgs; compiled[i].err != nil && job.Args != nil {
			failed, again = append(failed, i), append(again, job.Command)
		}
	}
	if len(again) == 0 {
		return compiled, nil
	}
	second, read, err := compile(ctx, in.compiler, again, &b.options)
	if b.read = append(b.read, read...); err != nil {
		return nil, err
	}
	for k, i := range failed {
		if compiled[i] = second[k]; second[k].err == nil {
			b.notes = append(b.notes, fmt.Sprintf("%s compiles only with its assertions off, so they were not believed.", relative(b.options.Dir, again[k].File)))
		}
	}
	return compiled, nil
}

// openFiles adds the modules in some files. An archive has one for each member.
func (b *build) openFiles(ctx context.Context, paths []string) error {
	b.read = append(b.read, cache.Files(paths...)...)
	first, contents := len(b.modules), map[int][]byte{}
	for _, path := range paths {
		source := filepath.ToSlash(textfile.RealPath(path))
		if !clang.IsArchive(path) {
			b.modules = append(b.modules, module{Unit: link.Unit{Path: path, Source: source, IsNamed: true}})
			continue
		}
		members, err := b.modulesIn(path)
		if err != nil {
			b.modules = append(b.modules, module{Unit: link.Unit{Path: path, Source: source}, open: failingOpener(err)})
		}
		for _, member := range members {
			contents[len(b.modules)] = member.Data
			b.modules = append(b.modules, module{Unit: link.Unit{Path: path + "(" + member.Name + ")", Source: source + "/" + member.Name}})
		}
	}
	return b.eachModule(first, "opening", func(i int, m *module) (err error) {
		if data, isMember := contents[i]; isMember {
			m.open, err = clang.OpenData(ctx, m.Path, data, Version())
		} else if m.open == nil {
			m.open, err = clang.Open(ctx, m.Path, Version())
		}
		if err != nil {
			m.open = failingOpener(err)
		}
		return ctx.Err()
	})
}

// failingOpener puts off an error, so that it is told in order with those of the files that do open.
func failingOpener(err error) clang.Opener {
	return func() (io.ReadCloser, int64, error) { return nil, 0, err }
}

// modulesIn returns the members of an archive that can be read, and notes the others.
func (b *build) modulesIn(path string) (modules []clang.Member, err error) {
	members, err := clang.ReadArchive(path)
	if err != nil {
		return nil, err
	}
	var others []string
	for _, member := range members {
		if member.Path != "" {
			b.read = append(b.read, cache.Files(member.Path)...)
		}
		if member.IsModule() {
			modules = append(modules, member)
		} else {
			others = append(others, member.Name)
		}
	}
	if len(modules) == 0 {
		return nil, fmt.Errorf("%s: this archive has no LLVM bitcode; build it with clang -g -flto, or name the build folder", path)
	} else if len(others) > 0 {
		b.notes = append(b.notes, fmt.Sprintf("Left out what is not LLVM bitcode in the archive %s: %s.", path, someOf(others)))
	}
	return modules, nil
}

// eachModule visits the modules from some one on, in parallel, and returns all their errors in order.
func (b *build) eachModule(first int, stage string, visit func(int, *module) error) error {
	errs := make([]error, len(b.modules))
	var done atomic.Int64
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := first; i < len(b.modules); i++ {
		group.Go(func() error {
			b.options.progress(stage, int(done.Add(1))-1, len(b.modules)-first)
			errs[i] = visit(i, &b.modules[i])
			return nil
		})
	}
	return errors.Join(append(errs, group.Wait())...)
}
