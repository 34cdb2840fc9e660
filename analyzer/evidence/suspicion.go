package evidence

import (
	"cmp"
	"slices"

	"github.com/pegaa/pegaa/analyzer/symex"
	"github.com/pegaa/pegaa/frontend/ir"
)

// A Suspicion is a value that is dereferenced without a test, though there is reason to think that it may be null.
// A run supposes that it is, and sees if that leads to a fault.
type Suspicion struct {
	Kind       SourceKind
	At         ir.Site  // that gets the value
	Status     ir.Value // the result that says whether it is there, if there is one
	Belief     *Belief
	NullAt     ir.Site // where such a value is made null, or left so
	MayRunOut  bool    // it is null if an allocation fails, which none does in a run
	IsReferent bool    // At only gets its address
	Slips      []*Slip

	isSure bool // it is there, however often other calls fail
}

// Last returns the instruction after which the value and its status are there.
func (s *Suspicion) Last() ir.Value { return max(s.At.Index, s.Status) }

// Grounds returns the steps that show where such a null is made, and what the rest of the code believes.
func (s *Suspicion) Grounds() (events []symex.Event) {
	if produces := (symex.Event{Kind: symex.Produces, Site: s.NullAt}); s.NullAt.Func != 0 && s.NullAt != s.At {
		if s.Kind == Parameter {
			produces.Arg = int(s.At.Index)
		} else if s.Kind != Field && s.Kind != Decoded {
			produces.Subject = s.NullAt.Func
		}
		events = append(events, produces)
	}
	return append(events, s.Belief.grounds()...)
}

// SlipAt returns the slip at an instruction. For a use that the census has overlooked, it is the least likely one.
func (s *Suspicion) SlipAt(use ir.Value) *Slip {
	if i := slices.IndexFunc(s.Slips, func(slip *Slip) bool { return slip.Use == use }); i >= 0 {
		return s.Slips[i]
	}
	return slices.MinFunc(s.Slips, func(a, b *Slip) int { return cmp.Compare(a.Signs.Points(), b.Signs.Points()) })
}

// Reaches reports whether one of its slips has so many points.
func (s *Suspicion) Reaches(points int) bool {
	return slices.ContainsFunc(s.Slips, func(slip *Slip) bool { return slip.Signs.Points() >= points })
}

// suspect weighs all uses, and keeps the values that are worth a try.
func (c *survey) suspect(uses []*Slip) {
	type key struct {
		at   ir.Site
		kind SourceKind
	}
	var all []*Suspicion
	byKey := map[key]*Suspicion{}
	for _, slip := range uses {
		k := key{ir.Site{Func: slip.b.sym, Index: slip.at}, slip.Kind}
		if byKey[k] == nil {
			byKey[k] = c.suspicionOf(slip)
			all = append(all, byKey[k])
		}
		s := byKey[k]
		s.Slips, slip.belief = append(s.Slips, slip), s.Belief
		c.findSigns(s, slip)
		if at := (ir.Site{Func: slip.b.sym, Index: slip.Use}); slip.Signs[HandedOn] == 0 && (c.slips[at] == nil || c.slips[at].Signs[Tested] < slip.Signs[Tested]) {
			c.slips[at] = slip
		}
		slip.b = nil // which would keep the survey alive
	}
	for _, s := range all {
		hasCause := s.NullAt.Func != 0 || s.Belief.Tested > 0 && !s.isSure || s.Kind == Element && s.Slips[0].Signs[FixedKey] == 0
		if hasCause && s.Reaches(Possible) {
			c.suspicions[s.At.Func] = append(c.suspicions[s.At.Func], s)
		}
	}
}

// suspicionOf finds where the value of a slip may be made null.
func (c *survey) suspicionOf(slip *Slip) *Suspicion {
	b := slip.b
	s := &Suspicion{Kind: slip.Kind, At: ir.Site{Func: b.sym, Index: slip.at}, Status: slip.status, IsReferent: slip.isByReference, Belief: c.beliefOf(slip.Source)}
	switch call := (ir.Site{Func: b.sym, Index: slip.call}); s.Kind {
	case Field:
		set := c.settingOf(slip.Source)
		s.NullAt = cmp.Or(set.nullAt, set.maybeAt)
	case Result:
		null := c.nullsOf(call, slip.Offset)
		if c.doubtsCasts(s.Belief) {
			null.bare = null.unannounced()
		}
		if s.NullAt, s.MayRunOut = null.bare, null.noMemory.Func != 0; s.NullAt.Func == 0 && c.heedsMemory(s.Belief) {
			s.NullAt = null.noMemory
		}
		if c.isDocumented(b, slip.origin) {
			s.NullAt = s.At
		}
	case Decoded:
		s.NullAt = call
	case Allocation:
		s.MayRunOut = true
	case Status:
		s.isSure = c.isOutside(b, slip.origin) && !c.mayFailOutside(b, slip.origin)
		if s.NullAt = c.nullsOf(call, slip.Offset).withStatus; c.isOutside(b, slip.origin) && !s.isSure {
			s.NullAt = cmp.Or(s.NullAt, s.At)
		}
	case Cast:
		if d := c.Facts.Dynamic(s.At); d != nil && c.doubtsCasts(s.Belief) && (len(d.Failing) > 0 || d.Unknown && (s.Belief.Tested > 0 || b.f.Casts[b.f.Def(slip.at).Imm].ByMethods)) {
			s.NullAt = s.At
		}
	case Parameter:
		if !slip.IsItem {
			s.NullAt = c.nullPassedFor(s.At)
		}
	}
	return s
}

// doubtsCasts reports whether a cast, or a function that returns one, is supposed to fail. If not, a run may tell
// which class gets there, and the Finder waits to hear that none has.
func (c *survey) doubtsCasts(belief *Belief) bool { return c.Prog.Managed || belief.Tested > 0 }

// heedsMemory reports whether a program mostly tests either what malloc gives, or what one of its own allocators does.
func (c *survey) heedsMemory(own *Belief) bool {
	all := c.beliefOf(Source{Kind: Allocation})
	return all.Tested > 0 && all.Tested >= all.Untested || own.Tested > 0 && own.Tested >= own.Untested
}

// findSigns adds to a slip what speaks for and against it, besides its excuses.
func (c *survey) findSigns(s *Suspicion, slip *Slip) {
	b, signs, in := slip.b, &slip.Signs, slip.b.f.Def(slip.Use)
	signs.set(OfField+Sign(s.Kind-Field), true)
	signs.set(Managed, c.Prog.Managed)
	signs.set(Exposed, slip.isExposed && c.isExported(b) && s.Kind != Parameter)
	signs.set(OthersCall, signs[CallersSee] != 0 && signs[Exposed] != 0 && len(c.Prog.Main) == 0)
	signs.set(Made, s.NullAt.Func != 0)
	signs.set(Documented, s.Kind == Result && s.NullAt == s.At)
	signs.set(Unmade, (s.Kind == Result || s.Kind == Status) && s.NullAt.Func == 0 && !s.MayRunOut && !c.isOutside(b, slip.origin))
	signs.set(RunsOut, s.Kind == Result && s.MayRunOut && c.heedsMemory(s.Belief))
	signs.set(Tested, s.Belief.Tested > 0)
	signs.set(TestedHere, len(b.tests[b.name[slip.pointer]]) > 0)
	signs.set(StatusSeen, s.Kind == Status && len(b.users[s.Status]) > 0)
	signs.set(Written, in.Op == ir.OpStore && signs[HandedOn] == 0)
	signs.set(Called, in.Op == ir.OpMethod && in.Imm == 0 && c.Prog.Managed || in.Op == ir.OpCall && in.A == slip.pointer)
	signs.set(Indexed, in.Accesses() && isElement(b.f, in.A))
	signs.set(Recursive, in.Op == ir.OpCall && b.f.Callee(in) == b.sym)
	signs.set(TestedLater, slices.ContainsFunc(b.tests[b.name[slip.pointer]], func(test ir.Value) bool { return test > slip.Use }))
	if s.Kind == Field {
		set, owner := c.settingOf(slip.Source), b.f.Def(slip.owner)
		signs.set(OfArgument, owner.Op == ir.OpParam)
		signs.set(OfLoaded, owner.Op == ir.OpLoad)
		signs.set(OwnerTested, slip.owner > 0 && b.isTestedSince(ir.None, slip.owner, slip.Use))
		signs.set(Link, s.Belief.isLink)
		signs.set(NotCopied, set.isNotCopied)
		signs.set(SetToMaybe, set.maybeAt.Func != 0)
		signs.set(AlwaysSet, set.isAlwaysSet)
		signs.set(LeftUnset, set.isOptional() && s.NullAt.Func != 0)
	}
	c.compare(slip)
}

// isElement reports whether an address is that of an element of an array, or of a field of one.
func isElement(f *ir.Func, address ir.Value) bool {
	def := f.Def(address)
	return def.Op == ir.OpIndex || def.Op == ir.OpOffset && f.Def(def.A).Op == ir.OpIndex
}
