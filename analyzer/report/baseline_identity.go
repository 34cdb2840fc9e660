package report

import (
	"fmt"
	"slices"
	"strings"
)

// An acceptedIdentity is one of those of a result.
type acceptedIdentity struct {
	*Identity
	result *accepted
}

// What two marks must share in each round of matching, from the most to the least.
var markKeys = []func(Mark) string{
	func(m Mark) string {
		return fmt.Sprintf("%s %q %q %q %s", m.Code, m.File, m.Function, m.Names, m.After)
	},
	func(m Mark) string { return fmt.Sprintf("%s %q %q %q", m.Code, m.File, m.Function, m.Names) },
	func(m Mark) string { return m.Code + " " + m.Function + " " + m.After },
	func(m Mark) string { return m.Code + " " + m.Function },
	func(m Mark) string { return m.Code + " " + m.After },
	func(m Mark) string { return m.Code },
}

// matchIdentities marks the findings whose identities some results have. Each is good for one finding, so
// of like ones as many are known as before.
func (c *comparison) matchIdentities(results []*accepted) {
	var old []acceptedIdentity
	for _, a := range results {
		for i := range a.identities {
			old = append(old, acceptedIdentity{&a.identities[i], a})
		}
	}
	var now []*Identity
	isKnown := map[string]bool{} // by instance
	for _, f := range c.Findings {
		if _, ok := isKnown[f.Identities[0].Instance]; !ok {
			isKnown[f.Identities[0].Instance], now = false, append(now, &f.Identities[0])
		}
	}
	round := func(key func(*Identity) string, fits func(was, is *Identity) bool) {
		old, now = pair(old, now, func(a acceptedIdentity) string { return key(a.Identity) }, key, func(a acceptedIdentity, id *Identity) bool {
			if !fits(a.Identity, id) {
				return false
			}
			a.result.isPresent, isKnown[id.Instance] = true, true
			return true
		})
	}
	for _, markKey := range markKeys {
		round(func(id *Identity) string {
			key := []string{id.Rule}
			for _, m := range id.marks() {
				key = append(key, markKey(m))
			}
			return strings.Join(key, "\n")
		}, c.isSame)
	}
	// An error that is no longer proved has lost its origins with its path, and is no worse than it was.
	use := func(id *Identity) string { return id.Rule + " " + markKeys[1](id.Use) }
	round(use, func(was, is *Identity) bool { return was.IsProved && !is.IsProved })

	isFaulty := map[string]bool{}
	for _, id := range now {
		isFaulty[use(id)] = true
	}
	for _, a := range old { // it has not been fixed if it has only become another
		a.result.isPresent = a.result.isPresent || isFaulty[use(a.Identity)]
	}
	for i, f := range c.Findings {
		c.Findings[i].IsKnown = isKnown[f.Identities[0].Instance]
	}
	c.acceptEchoes()
}

// acceptEchoes marks the leaks that are known ones over again, as seen from a caller that has no hand in them.
func (c *comparison) acceptEchoes() {
	isProved := map[Location]bool{}
	for _, f := range c.Findings {
		if f.IsKnown && f.Anatomy.IsAtOrigin {
			isProved[f.Location] = isProved[f.Location] || f.Anatomy.IsProved
		}
	}
	for i, f := range c.Findings {
		if wasProved, ok := isProved[f.Location]; ok && f.Anatomy.IsAtOrigin && f.Anatomy.Link == (Site{}) && (wasProved || !f.Anatomy.IsProved) {
			c.Findings[i].IsKnown = true
		}
	}
}

// isSame reports whether two identities with the same code differ only by what has been renamed or moved.
func (c *comparison) isSame(was, is *Identity) bool {
	old, now := was.marks(), is.marks()
	if is.IsProved && !was.IsProved || !slices.EqualFunc(old, now, c.mayHaveBecome) {
		return false
	}
	renamed := map[[2]string]bool{}
	for i := range old {
		from, to := definitionOf(old[i].Function), definitionOf(now[i].Function)
		renamed[[2]string{from.name, to.name}], renamed[[2]string{from.owner, to.owner}] = true, true
	}
	return slices.EqualFunc(old, now, func(old, now Mark) bool {
		return slices.EqualFunc(old.Names, now.Names, func(from, to string) bool {
			return from == to || renamed[[2]string{from, to}] || !c.outlines.of(now.File).called[from]
		})
	})
}
