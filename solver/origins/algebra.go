package origins

import "github.com/pegaa/pegaa/solver/internal/sparse"

func (t *setTable) union(a, b Set) Set {
	if a > b {
		a, b = b, a
	}
	if a == 0 || a == b {
		return b
	}
	key := memoKey{opUnion, a, int32(b)}
	if m := t.memoFor(key); m.memoKey == key {
		return m.result
	}
	if t.heads[a].count > t.heads[b].count {
		a, b = b, a
	}
	keys, words := t.open(int(t.heads[a].count + t.heads[b].count))
	aKeys, aWords := t.blocks(a)
	bKeys, bWords := t.blocks(b)
	t.wordsRead += len(keys)
	n, j, d := 0, 0, t.heads[b].digest
	for i, k := range aKeys {
		if end := sparse.Seek(bKeys, j, k); end > j {
			copy(keys[n:], bKeys[j:end])
			n += copy(words[n:], bWords[j:end])
			j = end
		}
		w := aWords[i]
		if j < len(bKeys) && bKeys[j] == k {
			if w |= bWords[j]; w != bWords[j] {
				d = d.without(k, bWords[j]).with(k, w)
			}
			j++
		} else {
			d = d.with(k, w)
		}
		keys[n], words[n] = k, w
		n++
	}
	if d.size == t.heads[b].size {
		return t.remember(key, b)
	}
	copy(keys[n:], bKeys[j:])
	n += copy(words[n:], bWords[j:])
	return t.remember(key, t.sealAs(n, d))
}

// minus returns the members of a that are not in b.
func (t *setTable) minus(a, b Set) Set {
	if a == b {
		return 0
	}
	if t.heads[a].sketch&t.heads[b].sketch == 0 {
		return a
	}
	key := memoKey{opMinus, a, int32(b)}
	if m := t.memoFor(key); m.memoKey == key {
		return m.result
	}
	keys, words := t.open(int(t.heads[a].count))
	aKeys, aWords := t.blocks(a)
	bKeys, bWords := t.blocks(b)
	t.wordsRead += len(keys)
	n, j := 0, 0
	var removed uint64
	for i, k := range aKeys {
		w := aWords[i]
		if j = sparse.Seek(bKeys, j, k); j < len(bKeys) && bKeys[j] == k {
			removed |= w & bWords[j]
			w &^= bWords[j]
			j++
		}
		if w != 0 {
			keys[n], words[n] = k, w
			n++
		}
	}
	if removed == 0 {
		return t.remember(key, a)
	}
	return t.remember(key, t.seal(n))
}

// unionAll interns only the result, and reads a set that repeats only once.
func (t *setTable) unionAll(sets []Set) Set {
	switch len(sets) {
	case 0:
		return 0
	case 1:
		return sets[0]
	case 2:
		return t.union(sets[0], sets[1])
	}
	if t.stamp++; t.stamp == 0 {
		for i := range t.heads {
			t.heads[i].stamp = 0
		}
		t.stamp = 1
	}
	for _, s := range sets {
		if s == 0 || t.heads[s].stamp == t.stamp {
			continue
		}
		t.heads[s].stamp = t.stamp
		keys, words := t.blocks(s)
		t.wordsRead += len(keys)
		t.sum.Extend(int(keys[len(keys)-1]) + 1)
		for i, k := range keys {
			t.sum.Add(k, words[i])
		}
	}
	return t.internSum()
}

// internSum interns the accumulated set and empties the accumulator.
func (t *setTable) internSum() Set {
	keys, words := t.open(t.sum.Len())
	n := 0
	for key, word := range t.sum.Drain {
		keys[n], words[n] = key, word
		n++
	}
	return t.seal(n)
}
