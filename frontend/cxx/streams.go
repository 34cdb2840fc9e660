package cxx

import (
	"slices"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

var streamTests = map[string]ir.TextOp{
	"operator bool": ir.HasNotFailed, "operator!": ir.HasFailed, "fail": ir.HasFailed, "good": ir.IsGood, "eof": ir.IsAtEnd,
}

// streamMember models a member of std::istream, or of the base that holds its state.
func (m *stringModeller) streamMember(model *ir.Model) bool {
	t := model.Text
	switch t.Op = streamTests[m.sig.name]; {
	case t.Op != 0:
	case m.sig.name == "rdbuf":
		t.Op, model.Writes = ir.Detach, arg0
	case m.sig.name == "tie":
		*model = ir.Model{}
	case m.sig.name == "clear" || m.sig.name == "ignore":
		t.Op, model.Writes, model.Returns = [...]ir.TextOp{ir.Skip, ir.ClearFailure}[ir.Bool(m.sig.name == "clear")], arg0, ir.First
	case m.sig.name == "operator>>" && len(m.sig.params) == 1:
		return m.reads(model, m.sig.params[0])
	default:
		return false
	}
	return true
}

// reads models a function that reads a word into something of some type.
func (m *stringModeller) reads(model *ir.Model, into string) bool {
	t := model.Text
	t.Into, model.Writes, model.Returns = 1, arg0, ir.First
	switch into, ok := strings.CutSuffix(into, "&"); {
	case into == "string":
		t.Op = ir.ReadWord
		return m.hasStrings
	case into == "float" || into == "double":
		t.Op = ir.ReadFloat
	case strings.HasSuffix(into, "char"):
		t.Op = ir.ReadByte
	default:
		t.Op = ir.ReadInteger
		return ok && elementSizes[into] != 0 && into != "bool"
	}
	return true
}

// streamOperator models a function on a stream that is no member.
func (m *stringModeller) streamOperator(model *ir.Model) bool {
	params := m.sig.params
	switch {
	case len(params) == 0:
	case m.sig.name == "operator>>" && len(params) == 2 && params[0] == "istream&":
		return m.reads(model, params[1])
	case m.sig.name == "getline" && len(params) >= 2 && params[0] == "istream&" && params[1] == "string&" && m.reads(model, params[1]):
		if model.Text.Op = ir.ReadLine; len(params) > 2 {
			model.Text.B = ir.Operand{Kind: ir.Byte, Arg: 2}
		}
		return true
	case (m.sig.name == "operator<<" || m.sig.name == "endl") && params[0] == "ostream&" &&
		(len(params) == 1 || slices.Contains([]string{"string const&", "view", "char const*", "char"}, params[1])):
		*model = ir.Model{Effect: ir.Print, Returns: ir.First, Reads: ir.ArgsFrom(1)}
		return true
	}
	return false
}

// streamClassMember models a member of a stream on a string or on a file. Those that are not
// understood are not followed either, since they would find no buffer in it.
func (m *stringModeller) streamClassMember(s *ir.Symbol, model *ir.Model) bool {
	t, params := model.Text, m.sig.params
	isFile, isInput := m.sig.scope == "ifstream", !strings.HasPrefix(m.sig.scope, "o")
	m.next++
	switch {
	case m.sig.name == "rdbuf" && isInput:
		return m.streamMember(model)
	case m.sig.name == "new" && m.sig.scope != "ostringstream" && len(m.f.Params) == 1+len(params) || m.sig.name == "open":
		t.Op, model.Writes = [...]ir.TextOp{ir.OpenText, ir.OpenFile}[ir.Bool(isFile)], arg0
		if len(params) == 2 && params[0] != "view" && m.operand(&t.A) && isInput {
			return true
		}
	case m.sig.name == "is_open":
		t.Op = ir.IsOpen
		return true
	}
	modelLibraryFunction(s, nil)
	if *model = *m.f.Model; t.A.Kind != ir.NoText {
		model.Text = t
	}
	return true
}
