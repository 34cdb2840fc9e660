package golang

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"go/ast"
	"maps"
	"os"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/tools/go/gcexportdata"
)

// A Store keeps data from one run for the next, under a key that says all that it is made from. It may be used concurrently.
type Store interface {
	Recall(key any) (data []byte, ok bool)
	Keep(key any, data []byte)
}

// A need says how much of a package must be worked out.
type need uint8

const (
	needsNothing  need = iota // no package that is lowered depends on it
	needsFacts                // one may get at it through others
	needsTypes                // one that is checked imports it
	needsChecking             // from its sources
	needsLowering
)

// facts are what lowering asks of another package, besides its types.
type facts struct {
	Traits       map[string]Traits
	Enumerations map[string][]int64
}

func (p *loaded) keyOf(part string) []any { return []any{"go", part, p.digest} }

// plan decides what each package needs, and takes the rest from the store. The packages have their imports first.
func (l *loader) plan(all []*loaded, config Config) {
	if l.store == nil {
		for _, p := range all {
			if p.need = needsChecking; p.isFollowed {
				p.need = needsLowering
			}
		}
		return
	}
	inParallel(all, l.readSources)
	for _, p := range all {
		h := sha256.New()
		_, _ = fmt.Fprintf(h, "%q %q %v %v %v %v %q %x\n", p.ID, p.PkgPath, p.isOwn, p.isFollowed, p.isFollowed && config.Tests, p.TypesSizes, p.goVersion(), p.digest)
		for _, path := range slices.Sorted(maps.Keys(p.Imports)) {
			_, _ = fmt.Fprintf(h, "%q %x\n", path, l.packages[p.Imports[path]].digest)
		}
		p.digest = h.Sum(nil)
	}
	inParallel(all, func(p *loaded) {
		if p.isFollowed && (config.KeepNames || !l.recallUnit(p)) {
			p.need = needsLowering
		}
	})
	for _, p := range slices.Backward(all) {
		if p.need != needsNothing && p.need < needsChecking && (p.isFollowed || !l.recallDeclarations(p)) {
			p.need = needsChecking
		}
		for _, imported := range p.Imports {
			q := l.packages[imported]
			q.need = max(q.need, [...]need{needsFacts: needsFacts, needsTypes: needsFacts, needsChecking: needsTypes, needsLowering: needsTypes}[p.need])
			q.isImported = q.isImported || p.isFollowed
		}
	}
}

func inParallel(all []*loaded, work func(*loaded)) {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, p := range all {
		group.Go(func() error { work(p); return nil })
	}
	_ = group.Wait()
}

// readSources hashes the files of a package, and keeps their texts, so that one which is saved meanwhile is not parsed in their place.
func (l *loader) readSources(p *loaded) {
	h := sha256.New()
	_, _ = fmt.Fprintf(h, "%q %v\n", p.release, p.Module == nil)
	for _, name := range p.GoFiles { // cgo's output is the same whichever file stands in for its input, but findings name that file
		_, _ = fmt.Fprintf(h, "%q\n", l.overlay[name])
	}
	p.texts = map[string]any{}
	for _, name := range p.CompiledGoFiles {
		path := l.pathOf(name)
		_, _ = fmt.Fprintf(h, "%q %q\n", name, path)
		if p.release != "" && path == name {
			continue
		}
		if text, err := os.ReadFile(path); err == nil { // or else the parser says why not
			p.texts[name] = text
			_, _ = fmt.Fprintf(h, "%x\n", sha256.Sum256(text))
		}
	}
	p.digest = h.Sum(nil)
}

func (l *loader) recallUnit(p *loaded) bool {
	data, ok := l.store.Recall(p.keyOf("unit"))
	if ok {
		p.unit, ok = unpackUnit(data)
	}
	return ok
}

// recallDeclarations takes what is needed of a package that is not followed, if the store has it.
func (l *loader) recallDeclarations(p *loaded) bool {
	data, ok := l.store.Recall(p.keyOf("facts"))
	if ok && p.need == needsTypes {
		p.exportData, ok = l.store.Recall(p.keyOf("types"))
	}
	p.facts = sync.OnceValue(func() (f facts) { // few are ever asked for
		decode(data, &f)
		return f
	})
	return ok && p.ID == p.PkgPath // stored types name packages by their paths, which the variants for a test share
}

// keepDeclarations stores those of a package that has been checked. Types are stored with all that they mention, so only where that is of use.
func (l *loader) keepDeclarations(p *loaded) {
	if l.store == nil || p.isFollowed {
		return
	}
	l.store.Keep(p.keyOf("facts"), encode(p.facts()))
	if out := (bytes.Buffer{}); p.isImported && p.ID == p.PkgPath && gcexportdata.Write(&out, l.fset, p.Types) == nil {
		l.store.Keep(p.keyOf("types"), out.Bytes())
	}
}

// importTypes reads stored types. Those of other packages that they mention are the ones that have been read or checked before.
func (l *loader) importTypes(p *loaded) {
	l.mu.Lock()
	defer l.mu.Unlock()
	checked, err := gcexportdata.Read(bytes.NewReader(p.exportData), l.fset, l.byPath, p.PkgPath)
	if p.Types, p.exportData = checked, nil; err != nil {
		p.Types, p.errs = nil, append(p.errs, fmt.Errorf("the cache has damaged types for %s, so delete it: %w", p.PkgPath, err))
	}
}

// hasGenerics reports whether another package may need the body of a function in some files, to make an instance of it.
func hasGenerics(files []*ast.File) (found bool) {
	for _, file := range files {
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncType:
				found = found || n.TypeParams != nil
			case *ast.TypeSpec:
				found = found || n.TypeParams != nil
			case *ast.BlockStmt, *ast.ValueSpec:
				return false
			}
			return !found
		})
	}
	return found
}
