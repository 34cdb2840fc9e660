package cxx

import (
	"slices"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// A family is a set of library functions that share a model. A name that ends in * is a prefix, and a # stands for the mangled size_t.
type family struct {
	model ir.Model
	names string
	// raises is the mangled type that the functions throw.
	raises string
	// unless names what a program declares if it has the library call it back. Then the
	// functions are treated like any unknown code.
	unless string
	// replaces says that the model counts even for a function of the library that has a body.
	replaces bool
}

// applyModels marks what belongs to the libraries, and gives their functions models.
func applyModels(prog *ir.Program) {
	external := map[string]bool{}
	for _, s := range prog.Symbols {
		if s.Func != nil && len(s.Func.Blocks) == 0 || s.Var != nil && !s.Var.Defined {
			external[s.Name] = true
		}
	}
	declaresAny := func(names string) bool {
		return slices.ContainsFunc(strings.Fields(names), func(name string) bool { return external[name] })
	}
	exact, prefixes := indexFamilies(prog, declaresAny)
	deferToOwnHeap(prog, exact)
	texts := stringModeller{
		outOfRange: declareVariable(prog, "_ZTISt12out_of_range"), invalidArgument: declareVariable(prog, "_ZTISt16invalid_argument"),
		plainStreams: !declaresAny(customStreams),
	}
	replacing := slices.DeleteFunc(slices.Clone(prefixes), func(p prefixModel) bool { return !p.replaces })
	texts.hasStrings = !slices.ContainsFunc(prog.Symbols, func(s ir.Symbol) bool {
		return s.Func != nil && s.Func.Optimised && !s.Func.Lenient && len(s.Func.Blocks) > 0 && !isGenerated(s.Name)
	})
	for i := range prog.Symbols {
		s := &prog.Symbols[i]
		if s.Var != nil {
			s.Var.ListsTypes = strings.HasPrefix(s.Name, "_ZTT")
			s.Var.Input = !s.Var.Defined && strings.Contains(inputVariables, " "+s.Name+" ")
			if s.Name == "__libc_single_threaded" { // counts go the same way without atomic operations
				*s.Var = ir.Var{Size: 1, Data: []byte{1}, Constant: true, Defined: true}
			}
		}
		f := s.Func
		if f == nil {
			continue
		}
		// Debug information knows better: a user may specialise std::hash.
		if len(f.Places) == 0 || f.Places[0].Scope.Lifted {
			f.Library = isLibraryName(s.Name) || len(f.Blocks) > 0 && f.Places[0].Scope.File == StandInPath
			f.NoInline = f.Library && strings.HasPrefix(s.Name, "strtok") // so that its callers' tests of it are counted
		}
		if !f.Library && len(f.Blocks) > 0 {
			markShapes(f, prog, texts.hasStrings)
			doubtScalars(s)
		}
		switch model, declared := exact[s.Name], len(f.Blocks) == 0; {
		case model != nil && (declared || model.Effect == ir.Terminate):
			f.Model, f.Library = model, true
		case f.Library && isResourceError(s.Name):
			f.Model = exact["abort"]
		case f.Library && (declared || texts.hasStrings) && texts.model(s):
		case f.Library && texts.hasStrings && slices.ContainsFunc(replacing, func(p prefixModel) bool { return strings.HasPrefix(s.Name, p.prefix) }):
			modelLibraryFunction(s, replacing)
		case f.Library && !declared && (s.Name == "pthread_create" || strings.HasPrefix(s.Name, "_ZNSt6thread15_M_start_thread")):
			markSpawn(f)
		case declared && f.Library:
			modelLibraryFunction(s, prefixes)
		case declared:
			markConstants(s)
			f.Model = modelByAttributes(f)
		case !declared && !f.Optimised && isThunk(s.Name): // the compiler wrote it
			f.Library = true
		}
	}
}

// isResourceError reports whether a function throws because memory or a container's size has run
// out. No reported path starts that way.
func isResourceError(name string) bool {
	return strings.Contains(name, "__throw_length_error") || strings.Contains(name, "__throw_bad_alloc") ||
		strings.Contains(name, "__throw_bad_array_new_length")
}

type prefixModel struct {
	prefix   string
	model    *ir.Model
	replaces bool
}

func indexFamilies(prog *ir.Program, declaresAny func(names string) bool) (exact map[string]*ir.Model, prefixes []prefixModel) {
	exact = map[string]*ir.Model{}
	for _, fam := range families() {
		model := &fam.model
		if declaresAny(fam.unless) {
			model.Source, model.Effect, model.MayThrow = ir.Hidden, ir.Yields, true
		}
		if fam.raises != "" {
			model.Raises = declareVariable(prog, "_ZTI"+fam.raises)
		}
		for name := range strings.FieldsSeq(fam.names) {
			if prefix, ok := strings.CutSuffix(name, "*"); ok {
				prefixes = append(prefixes, prefixModel{prefix, model, fam.replaces})
			} else {
				exact[withSize(prog, name)] = model
			}
		}
	}
	streamsCallBack := declaresAny(customFiles)
	for _, page := range manual() {
		if slices.ContainsFunc(page.names, declaresAny) {
			model := page.model(streamsCallBack)
			for _, name := range page.names {
				exact[name] = &model
			}
		}
	}
	return exact, prefixes
}

// withSize puts the mangled size_t of a program's target into a name.
func withSize(prog *ir.Program, name string) string {
	size := "m"
	if prog.PointerBits < 64 && !prog.IsApple {
		size = "j"
	} else if prog.IsWindows {
		size = "y"
	}
	return strings.ReplaceAll(name, "#", size)
}

// declareVariable returns the variable with a name, adding it if the program never mentions it.
func declareVariable(prog *ir.Program, name string) ir.Sym {
	for sym, s := range prog.Symbols {
		if s.Name == name && s.Var != nil {
			return ir.Sym(sym)
		}
	}
	prog.Symbols = append(prog.Symbols, ir.Symbol{Name: name, Var: &ir.Var{Constant: true}, Exported: true})
	return ir.Sym(len(prog.Symbols) - 1)
}

// modelLibraryFunction models a function of the C++ library that has no entry of its own. It may
// change what it is given, except the object of a const method, and nothing else.
func modelLibraryFunction(s *ir.Symbol, prefixes []prefixModel) {
	f := s.Func
	for _, p := range prefixes {
		if strings.HasPrefix(s.Name, p.prefix) {
			f.Model = p.model
			return
		}
	}
	f.Model = &ir.Model{Source: ir.Hidden, Writes: ir.ArgsFrom(0), Keeps: ir.ArgsFrom(0), MayThrow: true}
	if markConstants(s); strings.HasPrefix(s.Name, "_ZNK") {
		for i := range f.Params {
			if !f.Params[i].Output {
				f.Params[i].ReadOnly = true
				break
			}
		}
	}
}

// isGenerated reports whether the compiler has made a function up, such as to initialise globals.
// Nothing shows whether those are optimised.
func isGenerated(name string) bool {
	return strings.HasPrefix(name, "_GLOBAL__") || strings.HasPrefix(name, "__cxx_") || strings.HasPrefix(name, "__clang_")
}

// markSpawn says that the call in a stand-in starts a thread.
func markSpawn(f *ir.Func) {
	for i := range f.Instrs {
		if in := &f.Instrs[i]; in.Op == ir.OpCall && in.Bits == 0 {
			in.Flags |= ir.Spawns
		}
	}
}
