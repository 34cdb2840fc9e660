package cxx

import (
	"regexp"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// stringFunction matches the mangled names that may belong to std::string or to std::string_view.
var stringFunction = regexp.MustCompile(`^_Z(NK?St(7__cxx11|3__1)?(12basic_stringI[cw]|17basic_string_viewIc|9basic_iosIc|[456]sto[ilufd]|4hashI|30__default_three_way_comparatorI|1\dbasic_(i|[io]f|[io]?string)streamIc)|NSi|(St|NSt3__1)(pl|eq|ne|ls|rs|7getline|4endl))`)

var stringMember = regexp.MustCompile(`^_ZNK?St(7__cxx1112basic_stringI[cw]St11char_traitsI[cw]ESaI[cw]EE|3__112basic_stringI[cw]NS_11char_traitsI[cw]EENS_9allocatorI[cw]EEE)`)

// A stringModeller models std::string by what its functions mean, so that neither the search nor
// the alias analysis has to go through their code. It must take in every member, since the words of
// a string then no longer hold what that code expects.
type stringModeller struct {
	outOfRange, invalidArgument ir.Sym
	hasStrings                  bool // no code is optimised, and so reaches into strings by itself
	plainStreams                bool // no stream runs code of the program's, or throws

	// Of the function at hand:
	sig      signature
	f        *ir.Func
	isLibcxx bool
	next     int // the argument that sig.params[0] is passed in
}

// model gives a function its model, and reports whether it has one.
func (m *stringModeller) model(s *ir.Symbol) (ok bool) {
	if !stringFunction.MatchString(s.Name) {
		return false
	}
	if m.sig, ok = signatureOf(s.Name); !ok {
		if ok = m.hasStrings && stringMember.MatchString(s.Name); ok {
			modelLibraryFunction(s, nil)
		}
		return ok
	}
	m.f, m.isLibcxx, m.next = s.Func, strings.Contains(s.Name, "St3__1"), int(ir.Bool(s.Func.Param(0).Output))
	m.sig.params = slices.DeleteFunc(m.sig.params, func(p string) bool { return p == "std::allocator<char> const&" })
	t := &ir.TextCall{Into: -1, Small: [...]int64{15, 22}[ir.Bool(m.isLibcxx)], Swapped: !m.isLibcxx}
	model := &ir.Model{Effect: ir.Text, Source: ir.Hidden, Text: t, Raises: m.outOfRange}
	switch m.sig.scope {
	case "ios", "istream":
		ok = m.plainStreams && m.streamMember(model)
	case "istringstream", "stringstream", "ostringstream", "ifstream", "ofstream":
		ok = m.plainStreams && m.hasStrings && m.streamClassMember(s, model)
	case "string", "wstring":
		if !m.hasStrings {
			return false
		}
		if isWide := m.sig.scope == "wstring"; isWide && !m.wideMember(model) || !isWide && !m.member(model) {
			modelLibraryFunction(s, nil)
			return true
		}
	case "view":
		t.A, m.next = ir.Operand{Kind: ir.ViewAt, Arg: m.next}, m.next+1
		ok = m.hasStrings && m.observer(t) && t.Op != ir.Size && t.Op != ir.IsEmpty
	case "std::hash<string>", "std::hash<view>":
		t.Op, m.next = ir.Hash, m.next+1
		ok = m.hasStrings && m.operand(&t.A)
	case "std::__default_three_way_comparator<string, string, void>": // of libc++'s trees
		t.Op, m.next = ir.Order, len(m.f.Params)-2
		ok = m.hasStrings && m.next >= 0 && m.operand(&t.A) && m.operand(&t.B)
	case "std":
		ok = m.plainStreams && m.streamOperator(model) || m.hasStrings && m.free(model)
	default:
		ok = false
	}
	if ok {
		m.finish(model)
	}
	return ok
}

// finish says what follows from a function's work on text, for the stages that do not follow that.
func (m *stringModeller) finish(model *ir.Model) {
	m.f.Model = model
	t := model.Text
	if model.Effect != ir.Text {
		return
	}
	if t.Into >= 0 {
		model.Writes |= 1 << t.Into
	}
	for _, o := range [...]ir.Operand{t.A, t.B} {
		if o.Kind == ir.Terminated {
			model.Needs |= 1 << o.Arg
		}
	}
	if model.MayThrow = t.Op == ir.CheckedAt || t.Op == ir.Convert || t.From != 0 && t.Op != ir.Element && t.Op != ir.Ask; t.Op == ir.Convert {
		model.Raises, t.Overflows = m.invalidArgument, m.outOfRange
	}
}

// member models a member of std::string.
func (m *stringModeller) member(model *ir.Model) bool {
	t, this := model.Text, m.next
	self, isMoved := ir.Operand{Kind: ir.Object, Arg: this}, slices.Equal(m.sig.params, []string{"string&&"})
	if m.next++; !m.sig.isConst {
		t.Into, model.Returns = this, ir.First
	}
	switch m.sig.name {
	case "new", "operator=", "assign", "clear", "swap":
		t.Op = [...]ir.TextOp{ir.Assign, ir.Construct, ir.TakeOver, ir.Adopt}[ir.Bool(m.sig.name == "new")+2*ir.Bool(isMoved)]
		if m.sig.name == "swap" {
			t.Op = ir.Swap
		}
		if isMoved || t.Op == ir.Swap {
			model.Writes = 1 << m.next
		}
		return len(m.sig.params) == 0 || m.operand(&t.A) && m.part(t)
	case "operator+=", "append", "push_back":
		t.Op, t.A = ir.Assign, self
		return m.operand(&t.B) && len(m.sig.params) == 0
	case "delete", "reserve":
		t.Op = [...]ir.TextOp{ir.Reserve, ir.Destroy}[ir.Bool(m.sig.name == "delete")]
		return true
	case "erase", "insert", "replace":
		t.Op, t.From = ir.Edit, m.size()
		return t.From != 0
	case "substr":
		t.Op, t.Into, t.A = ir.Construct, 0, self
		return m.sig.isConst && this == 1 && m.part(t)
	}
	t.A, model.Returns = self, ir.Data
	if t.Op = lenders[m.sig.name]; t.Op == 0 {
		return m.observer(t)
	}
	if t.Op == ir.Element || t.Op == ir.CheckedAt {
		t.From = m.next
	}
	return this == 0
}

// wideMember models the members of std::wstring that begin and end the life of its text. What that text is, is not followed.
func (m *stringModeller) wideMember(model *ir.Model) bool {
	t, isMoved := model.Text, slices.Equal(m.sig.params, []string{"wstring&&"})
	switch t.Into, model.Returns = m.next, ir.First; {
	case m.sig.name == "new" && isMoved:
		t.Op, t.A, model.Writes = ir.Adopt, ir.Operand{Kind: ir.Object, Arg: 1}, arg1
	case m.sig.name == "new":
		t.Op, t.A.Kind = ir.Construct, ir.Unread
	case m.sig.name == "delete":
		t.Op = ir.Destroy
	case m.sig.name == "c_str" || m.sig.name == "data" && m.sig.isConst:
		t.Op, t.Into, t.A.Kind, model.Returns = ir.Start, -1, ir.Object, ir.Data
	default:
		return false
	}
	return m.next == 0
}

var lenders = map[string]ir.TextOp{
	"c_str": ir.Start, "data": ir.Start, "begin": ir.Start, "cbegin": ir.Start, "front": ir.Start,
	"operator[]": ir.Element, "at": ir.CheckedAt, "back": ir.Last, "end": ir.End, "cend": ir.End, "operator view": ir.AsView,
}

var queries = map[string]ir.Query{
	"find": ir.FirstIndex, "rfind": ir.LastIndex, "find_first_of": ir.FirstOf, "find_last_of": ir.LastOf,
	"find_first_not_of": ir.FirstNotOf, "find_last_not_of": ir.LastNotOf,
	"starts_with": ir.HasPrefix, "ends_with": ir.HasSuffix, "contains": ir.Contains,
}

// observer models a member that only looks at the text A.
func (m *stringModeller) observer(t *ir.TextCall) bool {
	switch t.Query = queries[m.sig.name]; {
	case m.sig.name == "size" || m.sig.name == "length":
		t.Op = ir.Size
	case m.sig.name == "empty":
		t.Op = ir.IsEmpty
	case m.sig.name == "compare":
		t.Op = ir.Order
		t.From, t.Count = m.size(), m.size()
		return m.operand(&t.B) && len(m.sig.params) == 0
	case t.Query != 0 && len(m.sig.params) > 0:
		// Here a number after the text is a position, and only a second one is its size.
		rest := m.sig.params[1:]
		t.Op, m.sig.params = ir.Ask, m.sig.params[:1]
		if !m.operand(&t.B) {
			return false
		}
		m.sig.params = rest
		if t.From, t.B.Count = m.size(), max(t.B.Count, m.size()); len(rest) == 2 {
			t.B.Kind = ir.Counted
		}
		return len(m.sig.params) == 0
	default:
		return false
	}
	return true
}

// free models a function that is no member.
func (m *stringModeller) free(model *ir.Model) bool {
	t := model.Text
	switch m.sig.name {
	case "operator+":
		t.Op, t.Into = ir.Construct, 0
		return m.next == 1 && m.operand(&t.A) && m.operand(&t.B)
	case "operator==", "operator!=":
		t.Op = [...]ir.TextOp{ir.Differs, ir.Equal}[ir.Bool(m.sig.name == "operator==")]
		return m.operand(&t.A) && m.operand(&t.B)
	case "stoi", "stol", "stoll", "stoul", "stoull":
		t.Op, t.From, t.IsUnsigned, model.Writes = ir.Convert, 2, strings.HasPrefix(m.sig.name, "stou"), arg1
		return m.operand(&t.A)
	case "stof", "stod":
		t.Op, model.Writes = ir.Convert, arg1
		return m.operand(&t.A)
	}
	return false
}

// operand takes the parameters that pass the next text, if they do.
func (m *stringModeller) operand(o *ir.Operand) bool {
	params, arg, taken := m.sig.params, m.next, 1
	if len(params) == 0 {
		return false
	}
	switch *o = (ir.Operand{Arg: arg}); params[0] {
	case "string const&", "string&&", "string&":
		o.Kind = ir.Object
	case "view const&":
		o.Kind = ir.ViewAt
	case "view":
		size := int(ir.Bool(m.isLibcxx))
		*o, m.next = ir.Operand{Kind: ir.Counted, Arg: arg + 1 - size, Count: arg + size}, m.next+1
		if m.next >= len(m.f.Params) || m.f.Instrs[o.Count+1].Flags&ir.Pointer != 0 || m.f.Instrs[o.Arg+1].Flags&ir.Pointer == 0 {
			return false // this target passes it some other way
		}
	case "char":
		o.Kind = ir.Byte
	case "char const*":
		if o.Kind = ir.Terminated; len(params) > 1 && isSize(params[1]) {
			o.Kind, o.Count, taken = ir.Counted, arg+1, 2
		}
	default:
		if !isSize(params[0]) || len(params) < 2 || params[1] != "char" {
			return false
		}
		*o, taken = ir.Operand{Kind: ir.Repeated, Arg: arg + 1, Count: arg}, 2
	}
	m.sig.params, m.next = params[taken:], m.next+taken
	return true
}

func isSize(param string) bool {
	return slices.Contains([]string{"unsigned long", "unsigned int", "unsigned long long"}, param)
}

// size takes the next parameter if it is a size, and returns its argument. Otherwise it returns 0.
func (m *stringModeller) size() int {
	if len(m.sig.params) == 0 || !isSize(m.sig.params[0]) {
		return 0
	}
	m.sig.params, m.next = m.sig.params[1:], m.next+1
	return m.next - 1
}

// part takes the parameters that select a part of A, and reports whether they are the last.
func (m *stringModeller) part(t *ir.TextCall) bool {
	t.From, t.Count = m.size(), m.size()
	return len(m.sig.params) == 0
}
