package check

import (
	"cmp"

	"github.com/pegaa/pegaa/analyzer/symex"
)

// Null keeps a state apart in which a pointer is null, for a cause, where another has something else.
var Null = &symex.Attribute{
	Rank: 2,
	Values: func(m *symex.Meeting, mine, theirs symex.Value) (symex.Value, bool) {
		cause := &m.Records[m.Records[mine.Trace].Cause]
		isNull := mine.IsConst() && mine.Off == 0 && cause.Kind != 0 && cause.Kind != symex.Zeroed && cause.Kind != symex.StartsNull
		return mine, isNull && theirs.Untraced() != symex.Number(0) && !m.IsRound
	},
}

// NullViolation returns what a rule has against the use of a null.
func NullViolation(r *symex.Run, rule string, a symex.NullAccess) (v symex.Violation) {
	made := r.Records[a.Null.Trace].Cause
	cause := &r.Records[made]
	v = symex.Violation{Rule: rule, Operand: a.Operand, Subject: a.Null, Trace: a.Null.Trace, Since: cause.Time}
	if r.Frame.Func.AllowsNull {
		v.Assumed = symex.Unvouched
	}
	defer Explain(r, &v)
	switch cause.Kind {
	case symex.CastFails: // a test of the object's class may have come first
		v.Class, v.Created, v.Since = cause.Type, cause.Created, r.Records[cause.Created].Time
		if cause.Created == 0 && r.Prog.Managed {
			v.Since = r.Records[cmp.Or(r.Records[cause.Prev].Cause, made)].Time
		}
	case symex.StartsNull:
		v.Since = 0
	case symex.MadeNull:
		v.IsPrivate = a.Null.Trace == made && !a.IsAsserted
	}
	return v
}

// NullMessage says that a pointer is null, and why.
func NullMessage(w *Wording) string { return w.Subject + w.Is() + w.Language.Null() + w.Reason }
