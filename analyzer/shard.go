package analyzer

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/frontend/clang"
	"github.com/pegaa/pegaa/frontend/ir"
	"github.com/pegaa/pegaa/frontend/textfile"
)

// owns reports whether the search from a function is this shard's.
func (a *analysis) owns(sym ir.Sym) bool { return a.Shards == 0 || int(sym)%a.Shards == a.Shard-1 }

// shardReport returns the findings that need no other shard, and carries the whole part for Merge.
func (a *analysis) shardReport(p *part) (*report.Report, error) {
	h := sha256.New()
	_, _ = fmt.Fprintln(h, Version(), a.Possible, a.options.Budgets, a.options.Functions, a.stats.Stats)
	for _, s := range a.prog.Symbols {
		if _, _ = fmt.Fprintln(h, s.Name); s.Func != nil {
			_ = binary.Write(h, binary.LittleEndian, s.Func.Instrs)
			_ = binary.Write(h, binary.LittleEndian, s.Func.Consts)
		}
	}
	p.Program = fmt.Sprintf("%x", h.Sum(nil))
	text, err := json.Marshal(p)
	r := p.report(nil, &a.stats)
	r.Shard = clang.Pack(Version(), text)
	r.Notes = append(slices.Clip(r.Notes), fmt.Sprintf("This is shard %d of %d. Only 'pegaa merge' gives all the findings.", p.Shard, p.Shards))
	return r, err
}

// Merge reads the reports of all the shards of one analysis, and returns that of the whole.
func Merge(paths []string) (*report.Report, error) {
	var parts []*part
	for _, path := range paths {
		p, err := readPart(path)
		if err != nil {
			return nil, err
		}
		if parts = append(parts, p); p.Program != parts[0].Program || p.Shards != parts[0].Shards {
			return nil, fmt.Errorf("%s and %s are not shards of one analysis: their programs, settings or numbers of shards differ", paths[0], path)
		}
		if i := slices.IndexFunc(parts, func(q *part) bool { return q.Shard == p.Shard }); parts[i] != p {
			return nil, fmt.Errorf("%s and %s are both shard %d", paths[i], path, p.Shard)
		}
	}
	whole := parts[0]
	for n := 1; n <= whole.Shards; n++ {
		i := slices.IndexFunc(parts, func(p *part) bool { return p.Shard == n })
		if i < 0 {
			return nil, fmt.Errorf("shard %d of %d is missing", n, whole.Shards)
		} else if i > 0 {
			whole.absorb(parts[i])
		}
	}
	return whole.report(whole.doubts(), &Stats{}), nil
}

func readPart(path string) (*part, error) {
	packed, err := report.ReadShard(path)
	if err != nil {
		return nil, err
	}
	p := &part{}
	text, err := clang.Unpack(Version(), packed)
	if err == nil {
		err = decodePart(text, p)
	}
	if err == nil && !p.isWhole() {
		err = errors.New("the shard is damaged; make it again")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return p, nil
}

// decodePart reads to the end, where the checksum is.
func decodePart(text *clang.Unpacked, p *part) error {
	data, err := textfile.ReadAll(text, 0, clang.MaxModule)
	if err = errors.Join(err, text.Close()); err != nil {
		return err
	}
	return json.Unmarshal(data, p)
}

// isWhole reports whether a part that was read has all that merging relies on.
func (p *part) isWhole() bool {
	for _, o := range p.Outlines {
		if o == nil || slices.ContainsFunc(o.SkippedCalls, func(call int) bool { return call < 0 || call >= len(p.Calls) }) {
			return false
		}
	}
	return p.Outlines != nil && p.Shard >= 1 && p.Shard <= p.Shards
}
