package clang

import "slices"

// A sharedHeader is a prefix that is precompiled for several sources.
type sharedHeader struct {
	*prefix
	owner int           // the source that it is a prefix of
	base  *sharedHeader // that it is built on, if any
	build func() string // returns the path of the file, or "" if that could not be made
}

// What precompiling costs, in bytes of code that would take as long to read.
const (
	fixedCost   = 150_000
	writingCost = 3 // halves of a byte, for each in the header
)

// chooseHeaders returns the header for each of some sources, or nil, given their prefixes. It takes the one that saves most, again and again.
// Those of standard headers alone go first, since the others can be built on them.
func chooseHeaders(sources [][]prefix) []*sharedHeader {
	chosen, offers := make([]*sharedHeader, len(sources)), offersFor(sources)
	saved := func(source int) int {
		if chosen[source] == nil {
			return 0
		}
		return chosen[source].size
	}
	for _, mayHaveCode := range [...]bool{false, true} {
		for {
			var best *offer
			most := 0
			for i, o := range offers {
				gain := -fixedCost - (o.size-saved(o.owner))*writingCost/2
				for _, source := range o.takers {
					gain += max(o.size-saved(source), 0)
				}
				if gain > most && o.size > saved(o.owner) && (mayHaveCode || !o.hasCode) {
					best, most = &offers[i], gain
				}
			}
			if best == nil {
				break
			}
			header := &sharedHeader{prefix: best.prefix, owner: best.owner}
			if base := chosen[best.owner]; base != nil && base.isBefore(best.prefix, sources[best.owner]) {
				header.base = base
			}
			for _, source := range best.takers {
				if best.size > saved(source) {
					chosen[source] = header
				}
			}
		}
	}
	return chosen
}

// isBefore reports whether a source can have a header in place of something shorter than one of its prefixes.
func (h *sharedHeader) isBefore(p *prefix, all []prefix) bool {
	return slices.ContainsFunc(all, func(shorter prefix) bool { return shorter.size <= p.size && shorter.covers(h.prefix) })
}

// An offer is a prefix of one source, with all the sources that could use it.
type offer struct {
	*prefix
	owner  int
	takers []int
}

func offersFor(sources [][]prefix) (offers []offer) {
	type owned struct {
		*prefix
		source int
	}
	byKey := map[[32]byte][]owned{}
	for source, prefixes := range sources {
		for i := range prefixes {
			byKey[prefixes[i].key] = append(byKey[prefixes[i].key], owned{&prefixes[i], source})
		}
	}
	for source, prefixes := range sources {
		for i := range prefixes {
			o := offer{prefix: &prefixes[i], owner: source}
			for _, other := range byKey[o.key] {
				if other.covers(o.prefix) && (len(o.takers) == 0 || o.takers[len(o.takers)-1] != other.source) {
					o.takers = append(o.takers, other.source)
				}
			}
			if len(o.takers) > 1 {
				offers = append(offers, o)
			}
		}
	}
	return offers
}
