package analyzer

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/analyzer/diagnostic"
	"github.com/pegaa/pegaa/analyzer/evidence"
	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/encode"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A holding is one of the sets that a variable may hold.
type holding struct {
	set   encode.Set
	value ir.Site // that has it; zero if it is in memory
}

// Alias says what an expression may point to at a line or, given two, what both may point to. The
// program must have been loaded with KeepVariables, and is not for concurrent use meanwhile.
func (p *Program) Alias(ctx context.Context, file string, line int, expressions []Expression) (*report.Aliases, error) {
	t := p.namer()
	s := scope{Program: p, functions: p.functionsAt(t, file, line), line: line}
	if len(s.functions) == 0 {
		return nil, fmt.Errorf("%s:%d: the program has no code there%s", file, line, [...]string{", or was compiled without -g", ""}[ir.Bool(p.prog.Managed)])
	}
	variables, err := s.holdings(ctx, expressions)
	if err != nil {
		return nil, fmt.Errorf("%s:%d: %w", file, line, err)
	}
	var names []string
	for _, e := range expressions {
		names = append(names, e.Text)
	}
	answer, seen := &report.Aliases{Names: names}, map[string]bool{}
	add := func(target encode.Target, ways ...pointing) {
		if what := t.target(target); !seen[what] {
			seen[what] = true
			var why []report.Story
			for i, way := range ways {
				why = append(why, p.story(t, names[i], way.holding, way.target))
			}
			answer.Targets = append(answer.Targets, report.Target{What: what, Why: why})
		}
	}
	if first := p.pointings(variables[0]); len(names) == 1 {
		for _, a := range first {
			add(a.target, a)
		}
	} else {
		second := p.pointings(variables[1])
		p.eachShared(first, second, add)
		for i, all := range [][]pointing{first, second} {
			if len(all) == 0 {
				answer.Unknown = append(answer.Unknown, names[i])
			}
		}
	}
	slices.SortFunc(answer.Targets, func(a, b report.Target) int { return strings.Compare(a.What, b.What) })
	return answer, nil
}

// A pointing is one thing that a variable may point to, with the first holding that has it.
type pointing struct {
	holding
	target encode.Target
}

func (p *Program) pointings(variable []holding) (all []pointing) {
	for i, h := range variable {
		for target := range p.facts.Members(h.set) {
			if !slices.ContainsFunc(variable[:i], func(earlier holding) bool { return p.facts.Holds(earlier.set, target) }) {
				all = append(all, pointing{h, target})
			}
		}
	}
	return all
}

// eachShared visits what two variables may both point to. Two nulls share no memory.
func (p *Program) eachShared(first, second []pointing, visit func(encode.Target, ...pointing)) {
	for _, a := range first {
		for _, b := range second {
			if a.target.Is(b.target) && a.target.Kind > encode.FailedCastTarget || p.facts.MayBe(b.target, a.target) {
				visit(a.target, a, b)
				break
			}
		}
	}
	if i := slices.IndexFunc(first, func(a pointing) bool { return a.target.Kind == encode.OutsideTarget }); i >= 0 {
		for _, b := range second {
			if p.facts.MayBe(first[i].target, b.target) {
				visit(b.target, first[i], b)
			}
		}
	}
}

// functionsAt returns the functions with code on a line: several, if it is in a template.
func (p *Program) functionsAt(t *namer, file string, line int) (functions []ir.Sym) {
	isWanted := t.fileMatcher(file)
	for sym, s := range p.prog.Symbols {
		if p.facts.Function(ir.Sym(sym)) != nil && slices.ContainsFunc(s.Func.Places, func(place ir.Place) bool {
			return int(place.Line) == line && !place.Scope.Lifted && isWanted(t.Location(place).File)
		}) {
			functions = append(functions, ir.Sym(sym))
		}
	}
	return functions
}

// fileMatcher returns a test for the paths of a report that are a file, or that end in it.
func (t *namer) fileMatcher(file string) func(path string) bool {
	wanted := t.Location(ir.Place{Scope: &ir.Scope{File: file}}).File
	return func(path string) bool { return strings.HasSuffix("/"+path, "/"+wanted) }
}

// holdings returns what each expression may hold. All are probed at once, since solving on may renumber the sets.
func (s *scope) holdings(ctx context.Context, expressions []Expression) ([][]holding, error) {
	var probes []encode.Probe
	var owners []int
	for i, e := range expressions {
		more, err := s.probes(e)
		if err != nil {
			return nil, err
		}
		probes, owners = append(probes, more...), append(owners, slices.Repeat([]int{i}, len(more))...)
	}
	sets, err := s.facts.Probe(ctx, probes)
	all := make([][]holding, len(expressions))
	for i, set := range sets {
		h := holding{set: set}
		if len(probes[i].Steps) == 0 {
			h.value = probes[i].From
		}
		all[owners[i]] = append(all[owners[i]], h)
	}
	return all, err
}

func (p *Program) story(t *namer, name string, h holding, target encode.Target) report.Story {
	var f report.Finding
	if h.value.Func != 0 {
		flows := evidence.Finder{Prog: p.prog, Facts: p.facts}
		t.Steps(&f, flows.Target(h.value, target))
	}
	return report.Story{Name: name, Path: f.Path}
}

// target describes something that a pointer may point to.
func (t *namer) target(target encode.Target) (text string) {
	switch target.Kind {
	case encode.NullTarget:
		return t.Prog.Language.Null()
	case encode.OutsideTarget:
		return "something from outside the program"
	case encode.SymbolTarget:
		if text = "the global " + diagnostic.Quote(t.Prog.Language.Name(target.Site.Func)); t.Prog.Symbols[target.Site.Func].Func != nil {
			text = "the function " + t.Function(target.Site.Func)
		}
	default:
		f, in := t.Prog.At(target.Site)
		at := t.Location(f.Places[in.Pos])
		switch {
		case target.Kind == encode.FailedCastTarget:
			return fmt.Sprintf("%s, from the cast at %v", t.Prog.Language.Null(), at)
		case in.Op == ir.OpAlloc && in.Aux != 0:
			text = fmt.Sprintf("the local %s of %s", diagnostic.Quote(f.Names[in.Aux]), t.Function(target.Site.Func))
		case in.Op == ir.OpAlloc:
			text = "a temporary of " + t.Function(target.Site.Func)
		case len(target.Types) == 1 && target.Types[0].Sym != 0:
			text = fmt.Sprintf("the %s allocated at %v", t.Prog.Language.TypeName(target.Types[0]), at)
		default:
			text = fmt.Sprintf("the memory allocated at %v", at)
		}
	}
	if target.Off != 0 {
		text += fmt.Sprintf(", at offset %d", target.Off)
	}
	return text
}
