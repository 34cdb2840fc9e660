package analyzer

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"

	"github.com/pegaa/pegaa/frontend/clang"
	"github.com/pegaa/pegaa/frontend/llvm"
	"github.com/pegaa/pegaa/frontend/textfile"
)

// moduleName matches the lines at the start of a module that say where it was made.
var moduleName = regexp.MustCompile(`\A(; ModuleID = .*\n)?(source_filename = .*\n)?`)

// Lift returns the lifted unit for one source or module, and the files that it was made from. Paths
// under root are recorded as relative to that, so the unit does not depend on where the checkout is.
func Lift(ctx context.Context, name, root string, options Options) (unit []byte, read []string, err error) {
	options.isHermetic = true
	in, err := classify([]string{name}, options)
	var text []byte
	switch {
	case err != nil:
	case len(in.Modules) == 1 && !clang.IsArchive(name):
		read = in.Modules
		text, err = readModule(ctx, name)
	case clang.IsSource(name):
		text, read, err = liftSource(ctx, in.compiler, in.Jobs[0], root)
	default:
		err = fmt.Errorf("%s: this is no C or C++ source, and no module of LLVM IR", name)
	}
	if err != nil {
		return nil, nil, err
	}
	return clang.Pack(Version(), text[len(moduleName.Find(text)):]), read, nil
}

func liftSource(ctx context.Context, compiler *clang.Compiler, job clang.Job, root string) (text []byte, read []string, err error) {
	job.Args = append(job.Args, "-ffile-prefix-map="+root+string(filepath.Separator)+"=", "-fdebug-compilation-dir=.")
	text, used, err := compiler.Compile(ctx, job.Command)
	if err == nil {
		return text, used.Files(), nil
	} else if job.ReleaseArgs == nil {
		return nil, nil, err
	}
	job.Args, job.ReleaseArgs = job.ReleaseArgs, nil
	return liftSource(ctx, compiler, job, root)
}

// readModule returns the text of a module, once it is known to be one: a build should fail at the step that is wrong.
func readModule(ctx context.Context, path string) ([]byte, error) {
	open, err := clang.Open(ctx, path, Version())
	if err != nil {
		return nil, err
	}
	r, size, err := open()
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
