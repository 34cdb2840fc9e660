package cxx

import (
	"regexp"
	"slices"
	"strings"

	"github.com/pegaa/pegaa/frontend/ir"
)

// What the standard asks of the calls of containers, their iterators and optional, and what it says of the pointers into them.

var (
	// hasContract matches the mangled names that may have one.
	hasContract = regexp.MustCompile(`^_ZNK?[RO]?St(?:3__1|7__cxx11)?\d+(?:vector|deque|list|stack|queue|priority_queue|optional|expected|basic_string|(?:unordered_)?(?:multi)?(?:map|set)|(?:_Rb_tree|__tree|__map|_List|__list)_(?:const_)?iterator)I`)
	// handsOver matches std::move and std::swap of a container.
	handsOver = regexp.MustCompile(`^_Z(?:St|NSt3__1)4(?:move|swap)(?:B\d+[a-z]+\d+)?I.*\d(?:vector|list|(?:unordered_)?(?:multi)?(?:map|set))I`)
	// searches matches std::find and its kin.
	searches = regexp.MustCompile(`^_Z(?:St|NSt3__1)(?:4find|7find_if|11find_if_not)(?:B\d+[a-z]+\d+)?I`)
	// locks matches the function that gives a null once a weak pointer has expired.
	locks = regexp.MustCompile(`^_ZNKSt(?:3__1)?8weak_ptrI.*E4lock(?:B\d+[a-z]+\d+)?Ev$`)
	// ownAllocator matches what a program has if some container's nodes need not be blocks of the heap.
	ownAllocator = regexp.MustCompile(`^_ZNSt(?:3__1)?16allocator_traitsI(?:[^SN]|St|N(?:[^S]|St|S_[^9]))`)
)

// A contractor gives the library's functions their contracts.
type contractor struct {
	*ir.Program
	markers      map[ir.Clause]ir.Sym
	hasHeapNodes bool
}

func addContracts(prog *ir.Program) {
	c := contractor{prog, map[ir.Clause]ir.Sym{}, !slices.ContainsFunc(prog.Symbols, func(s ir.Symbol) bool { return ownAllocator.MatchString(s.Name) })}
	for _, s := range prog.Symbols {
		if s.Func == nil || !s.Func.Library || len(s.Func.Params) == 0 {
			continue
		}
		if handsOver.MatchString(s.Name) {
			s.Func.Contracts = []ir.Contract{c.contract(ir.Reserves)}
		}
		if searches.MatchString(s.Name) && !s.Func.Params[0].Output {
			s.Func.Contracts = []ir.Contract{c.contract(ir.Finds)}
		}
		if locks.MatchString(s.Name) {
			s.Func.Promise.MayBeNull, s.Func.NoInline = 1, true
		}
		if !hasContract.MatchString(s.Name) {
			continue
		}
		// The bits of a vector<bool> have no addresses.
		if sig, ok := signatureOf(s.Name); ok && !strings.Contains(sig.scope, "vector<bool") && (strings.HasSuffix(sig.scope, ">") || sig.scope == "string") {
			s.Func.Contracts = c.contractsOf(s, sig)
		}
	}
}

func (c *contractor) contract(clause ir.Clause) ir.Contract {
	if c.markers[clause] == 0 {
		c.markers[clause] = ir.Sym(len(c.Symbols))
		c.Symbols = append(c.Symbols, ir.Symbol{Name: "pegaa.marks", Func: &ir.Func{Library: true, NoUnwind: true, Model: &ir.Model{Clause: clause}}})
	}
	return ir.Contract{Clause: clause, Marker: c.markers[clause], Bits: c.PointerBits}
}

func (c *contractor) contractsOf(s ir.Symbol, sig signature) (all []ir.Contract) {
	class, _, _ := strings.Cut(strings.TrimPrefix(sig.scope, "std::"), "<")
	isOneOf := func(names string) bool { return slices.Contains(strings.Fields(names), sig.name) }
	add := func(clause ir.Clause, holds bool) {
		if holds {
			all = append(all, c.contract(clause))
		}
	}
	switch derefs := isOneOf("operator* operator->"); {
	case s.Func.Params[0].Output && sig.name != "extract":
		return nil
	case class == "optional", class == "expected" && !strings.Contains(s.Name, "St3__1"): // libc++ may put the flag of that in its value's padding
		if k := c.contract(ir.Engaged); derefs && !strings.HasSuffix(sig.scope, "&>") {
			if k.At, k.Bits = [2]int64{c.payloadOf(s), -1}, 8; k.At[0] > 0 {
				all = append(all, k)
			}
		}
		return all
	case class == "string" && isOneOf("front back") && s.Func.Model != nil && s.Func.Model.Effect == ir.Text: // its model has the size in the second word
		k := c.contract(ir.NotEmpty)
		k.At = [2]int64{c.WordSize(), -1}
		return []ir.Contract{k}
	case strings.HasSuffix(class, "string"):
		return nil
	case strings.HasSuffix(class, "iterator"):
		add(ir.NotEnd, derefs && c.hasHeapNodes)
		return all
	case isOneOf("front back top pop pop_back pop_front"):
		if at, ok := emptiness(sig.scope, strings.Contains(s.Name, "St3__1")); ok {
			k := c.contract(ir.NotEmpty)
			k.At = [2]int64{at[0] * c.WordSize(), at[1] * c.WordSize()}
			all = append(all, k)
		}
	}
	if class == "deque" || strings.HasSuffix(class, "queue") || class == "stack" {
		return all
	}
	add(ir.Finds, sig.name == "find")
	add(ir.Reserves, isOneOf("reserve capacity swap splice merge extract") || isOneOf("new operator=") && slices.Equal(sig.params, []string{sig.scope + "&&"}))
	add(ir.Shifts, sig.name == "clear" || class == "vector" && isOneOf("push_back emplace_back insert emplace resize reserve shrink_to_fit assign"))
	add(ir.Erases, sig.name == "erase" && len(sig.params) == 1 && strings.Contains(sig.params[0], "iter") && !strings.HasSuffix(sig.params[0], "&"))
	add(ir.Lends, isOneOf("begin cbegin end cend front back at data find lower_bound upper_bound operator[] emplace_back") || class == "vector" && isOneOf("insert emplace erase"))
	return all
}

// sequence matches the class that holds the elements, if it has the standard allocator, which takes no room.
var sequence = regexp.MustCompile(`^std::(?:(?:stack|queue|priority_queue)<[^<>]*(?:<.*>\W*)?, std::)?(vector|deque|list)<.*, std::allocator<.*>>`)

// emptiness returns the words of a container that are equal just when it is empty. A negative one stands for zero.
func emptiness(scope string, isLibcxx bool) (words [2]int64, ok bool) {
	switch match := sequence.FindStringSubmatch(scope); {
	case match == nil:
		return words, false
	case match[1] == "vector":
		return [2]int64{0, 1}, true
	case match[1] == "list":
		return [2]int64{2, -1}, true
	case isLibcxx:
		return [2]int64{5, -1}, true
	}
	return [2]int64{2, 6}, true
}

// payloadOf returns the size of the value in an optional, whose flag comes next; or 0. The size that
// the compiler gives for a class leaves out the padding at its end only if it has a base, or is one.
func (c *contractor) payloadOf(s ir.Symbol) int64 {
	if strings.Contains(s.Name, "St3__1") || strings.Contains(s.Name, "St8expectedI") || strings.Contains(s.Name, "22_Optional_payload_base") {
		return s.Func.Params[0].Extent - 1
	}
	for i := range s.Func.Instrs {
		if in := &s.Func.Instrs[i]; in.Op == ir.OpCall {
			if callee := c.Symbols[s.Func.Callee(in)]; strings.HasSuffix(callee.Name, "6_M_getEv") && callee.Name != s.Name && len(callee.Func.Params) > 0 {
				return c.payloadOf(callee)
			}
		}
	}
	return 0
}
