package golang

import (
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/pegaa/pegaa/frontend/ir"
)

// followedLibraries are the packages of the standard library that are lowered like the user's.
var followedLibraries = strings.Fields("container/list container/heap container/ring slices maps cmp")

// IsFollowedLibrary reports whether a package that is not the user's is lowered all the same.
func IsFollowedLibrary(path string) bool { return slices.Contains(followedLibraries, path) }

// How the rest of the standard library is classed. A name is a package, or starts a libraryName.
var classes = []struct{ model, names string }{
	{"setting", "os.Getenv"},
	{"mayFail", "os.Open os.Create os.OpenFile os.ReadFile os.WriteFile os.Stat os.ReadDir os.Mkdir os.MkdirAll os.Remove os.Getwd net.Dial net.Listen"},
	{"changes", "time.Time.Unmarshal* time.Time.GobDecode time.Time.Append*"},
	{"reads", `fmt.Print* fmt.Sprint* fmt.Errorf log.Print* errors.* math.* math/bits.* unicode.* unicode/utf8.Rune*
		path.* path/filepath.Join path/filepath.Base path/filepath.Dir path/filepath.Ext path/filepath.Clean
		sync.WaitGroup.Add sync.WaitGroup.Done testing.common.Log* testing.common.Error* testing.common.Helper reflect.DeepEqual
		time.Now time.Since time.Time.* time.Duration.* regexp.MustCompile regexp.Regexp.Match* regexp.Regexp.Find*`},
	{"changes", `strings.* bytes.* strconv.* unicode/utf8.* math/rand.* math/rand/v2.* math/big.* net/url.* net/netip.* net/http.Header.*
		encoding/binary.* encoding/hex.* encoding/base64.* sort.Strings sort.Ints sort.Float64s`},
	{"io", "os.* io.* io/fs.* bufio.* net.* net/http.* os/exec.* database/sql.*"},
}

// modelOf returns the key of the model of a function that has no body, and whether all is known that
// it may do to the flow of control.
func (u *lowerer) modelOf(fn *types.Func) (key string, isKnown bool) {
	if u.Traits(fn).NeverReturns || libraryName(fn) == "runtime.Goexit" || libraryName(fn) == "syscall.Exit" {
		return "exit", true
	}
	key, name := "foreign", libraryName(fn)
	for _, class := range classes {
		for pattern := range strings.FieldsSeq(class.names) {
			if prefix, isPrefix := strings.CutSuffix(pattern, "*"); key == "foreign" && (name == pattern || isPrefix && strings.HasPrefix(name, prefix)) {
				key = class.model
			}
		}
	}
	if key == "changes" && slices.ContainsFunc(paramTypes(fn.Signature()), canRun) {
		key = "foreign"
	}
	if (u.Traits(fn).UsesReceiver || mapWriter.MatchString(name)) && u.models[key+needsReceiver] != nil {
		key += needsReceiver
	}
	return key, fn.Pkg() != nil && u.IsStandard(fn.Pkg()) && !u.IsFollowed(fn.Pkg())
}

// mapWriter matches the methods of the standard library that write to the map which they are called on.
var mapWriter = regexp.MustCompile(`^net/(http\.Header|textproto\.MIMEHeader|url\.Values)\.(Set|Add)$`)

// IsStandard reports whether an import path has the form of those of the standard library.
func IsStandard(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	return !strings.Contains(first, ".")
}

// canRun reports whether a value of a type is a way to call the program back.
func canRun(t types.Type) bool {
	_, isFunc := t.Underlying().(*types.Signature)
	return isFunc || types.IsInterface(t)
}

// endsTest matches the methods of the interface testing.TB that never return. Only that package can implement it.
var endsTest = regexp.MustCompile(`^testing\.TB\.(Fatalf?|Skipf?|SkipNow|FailNow)$`)

var sentinelName = regexp.MustCompile(`^_?([eE]rr([A-Z_0-9]|$)|EOF$|Skip|Canceled$|DeadlineExceeded$)|[a-z]Err(or)?$`)

// isSentinel reports whether a package's variable of type error is, by its name, one that is never nil.
func isSentinel(name string) bool {
	return sentinelName.MatchString(name) && name != "err" && !strings.HasSuffix(name, "Err")
}

// isPlainSentinel reports whether a variable of type error is known to be made by errors.New.
func isPlainSentinel(g *ssa.Global) bool {
	return slices.Contains([]string{"io", "bufio", "strconv", "database/sql"}, g.Pkg.Pkg.Path()) || g.String() == "context.Canceled"
}

// declare describes a function whose body is not in this unit.
func (u *lowerer) declare(s *Symbol, fn *ssa.Function) {
	s.Model, s.Func.Lenient = "foreign", true
	var expected ir.Args
	if obj, ok := fn.Object().(*types.Func); ok {
		s.Model, s.Func.Library = u.modelOf(obj.Origin())
		traits := u.Traits(obj.Origin())
		expected, s.Func.Promise = traits.Expects, ir.Promise{
			NotNull: u.pointersAmong(fn.Signature, traits.NeverNil), MayBeNull: u.pointersAmong(fn.Signature, traits.MayBeNil),
			NullOnFailure: u.pointersAmong(fn.Signature, traits.NilOnError),
		}
	}
	for i, t := range paramTypes(fn.Signature) {
		for _, f := range u.layout(t).scalars() {
			p := ir.Param{ReadOnly: f.kind == ir.BoxField || canRun(t) || u.layout(t).isLarge}
			_, isPointer := t.Underlying().(*types.Pointer)
			if p.Expected = expected.Has(i) && (isPointer || canRun(t)); isPointer {
				p.Extent = u.layout(elementOf(t)).stride()
			}
			s.Func.Params = append(s.Func.Params, p)
		}
	}
}

// pointersAmong returns the scalars of some results that are pointers, maps, functions or interfaces other than errors.
func (u *lowerer) pointersAmong(sig *types.Signature, results ir.Args) (scalars ir.Args) {
	for i, at := 0, 0; i < sig.Results().Len() && at < maxExpected; i++ {
		t := sig.Results().At(i).Type()
		size := len(u.layout(t).scalars())
		if results.Has(i) && size == 1 && !types.Identical(t, errorType) {
			scalars |= arg0 << at
		}
		at += size
	}
	return scalars
}
