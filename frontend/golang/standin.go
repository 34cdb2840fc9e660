package golang

import (
	"embed"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"strings"
	"sync"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/ssa/ssautil"
)

const standInPath = "pegaa.invalid/standin"

//go:embed standin/*.go
var standInFiles embed.FS

// standInTypes holds the names of the types that those of the package standin stand for.
var standInTypes = map[string]string{
	"*plainError": "*errors.errorString", "*wrapError": "*fmt.wrapError", "*joinError": "*errors.joinError",
	"*childContext": "*context.cancelCtx", "*valueContext": "*context.valueCtx", "emptyContext": "context.backgroundCtx", "todoContext": "context.todoCtx",
}

// standInModels holds the keys of the models that the package standin has other names for.
var standInModels = map[string]string{
	"index": "strings.Index", "hasPrefix": "strings.HasPrefix", "hasSuffix": "strings.HasSuffix", "readsText": "reads", "readsBox": "reads", "readsOrFails": "reads",
}

// standInName returns the name that the stand-in for a function has: Sync_Map_Load for sync.Map.Load.
func standInName(libraryName string) string {
	if !IsStandard(strings.SplitN(libraryName, ".", 2)[0]) {
		return ""
	}
	name := strings.NewReplacer("/", "_", ".", "_").Replace(libraryName)
	return strings.ToUpper(name[:1]) + name[1:]
}

var standInPackage = sync.OnceValues(func() (*ssa.Package, []*ast.File) {
	fset := token.NewFileSet()
	entries, _ := standInFiles.ReadDir("standin")
	var files []*ast.File
	for _, entry := range entries {
		text, _ := standInFiles.ReadFile(path.Join("standin", entry.Name()))
		file, _ := parser.ParseFile(fset, entry.Name(), text, parser.SkipObjectResolution)
		files = append(files, file)
	}
	pkg, _, err := ssautil.BuildPackage(&types.Config{}, fset, types.NewPackage(standInPath, "standin"), files, ssa.InstantiateGenerics)
	if err != nil {
		panic(err) // it was compiled with this package
	}
	return pkg, files
})

func standIns() map[string]ssa.Member {
	pkg, _ := standInPackage()
	return pkg.Members
}

func lowerStandIns() *Unit {
	pkg, files := standInPackage()
	return Lower(Source{
		Package: pkg, Files: files,
		IsOwn: func(*types.Package) bool { return false }, IsFollowed: func(*types.Package) bool { return true },
		IsStandard: func(*types.Package) bool { return true },
		Traits:     func(*types.Func) Traits { return Traits{} },
	})
}
