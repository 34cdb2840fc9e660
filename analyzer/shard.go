package analyzer

import (
	"bytes"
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

// digest returns a hash of all that the shards of a program's search must agree on.
func (a *analysis) digest() string {
	h := sha256.New()
	_, _ = fmt.Fprintln(h, Version(), a.Possible, a.options.Budgets, a.options.Functions, a.stats.Stats)
	for _, s := range a.prog.Symbols {
		if _, _ = fmt.Fprintln(h, s.Name); s.Func != nil {
			_ = binary.Write(h, binary.LittleEndian, s.Func.Instrs)
			_ = binary.Write(h, binary.LittleEndian, s.Func.Consts)
		}
	}
	return fmt.Sprintf("%x", h.Sum(nil))
}

// shardReport returns the findings that need no other shard, and carries the whole parts for Merge.
func shardReport(parts []*part, stats *Stats) (*report.Report, error) {
	var text bytes.Buffer
	for _, p := range parts {
		if err := json.NewEncoder(&text).Encode(p); err != nil {
			return nil, err
		}
	}
	r := weigh(parts, func(*part) map[ir.Site]bool { return nil }, stats)
	r.Shard = clang.Pack(Version(), text.Bytes())
	r.Notes = append(slices.Clip(r.Notes), fmt.Sprintf("This is shard %d of %d. Only 'pegaa merge' gives all the findings.", parts[0].Shard, parts[0].Shards))
	return r, nil
}

// A shard has a part for each group of programs.
type shard []*part

// Merge reads the reports of all the shards of one analysis, and returns that of the whole.
func Merge(paths []string) (*report.Report, error) {
	var shards []shard
	for _, path := range paths {
		s, err := readShard(path)
		if err != nil {
			return nil, err
		}
		if shards = append(shards, s); !slices.EqualFunc(s, shards[0], func(p, q *part) bool { return p.Program == q.Program && p.Shards == q.Shards }) {
			return nil, fmt.Errorf("%s and %s are not shards of one analysis: their programs, settings or numbers of shards differ", paths[0], path)
		}
		if i := slices.IndexFunc(shards, func(other shard) bool { return other[0].Shard == s[0].Shard }); i < len(shards)-1 {
			return nil, fmt.Errorf("%s and %s are both shard %d", paths[i], path, s[0].Shard)
		}
	}
	whole := shards[0]
	for n := 1; n <= whole[0].Shards; n++ {
		i := slices.IndexFunc(shards, func(s shard) bool { return s[0].Shard == n })
		if i < 0 {
			return nil, fmt.Errorf("shard %d of %d is missing", n, whole[0].Shards)
		}
		for k := 0; i > 0 && k < len(whole); k++ {
			whole[k].absorb(shards[i][k])
		}
	}
	return weigh(whole, (*part).Doubts, &Stats{}), nil
}

func readShard(path string) (s shard, err error) {
	packed, err := report.ReadShard(path)
	if err != nil {
		return nil, err
	}
	text, err := clang.Unpack(Version(), packed)
	if err == nil {
		s, err = decodeShard(text)
	}
	if err == nil && (len(s) == 0 || slices.ContainsFunc(s, func(p *part) bool { return !p.isWhole() })) {
		err = errors.New("the shard is damaged; make it again")
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

// decodeShard reads to the end, where the checksum is.
func decodeShard(text *clang.Unpacked) (s shard, err error) {
	data, err := textfile.ReadAll(text, 0, clang.MaxModule)
	err = errors.Join(err, text.Close())
	for decoder := json.NewDecoder(bytes.NewReader(data)); err == nil && decoder.More(); {
		s = append(s, &part{})
		err = decoder.Decode(s[len(s)-1])
	}
	return s, err
}

// isWhole reports whether a part that was read has all that merging relies on.
func (p *part) isWhole() bool {
	return p.IsWhole() && p.Shard >= 1 && p.Shard <= p.Shards
}
