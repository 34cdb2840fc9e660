package linebuf

import (
	"bytes"
	"strconv"
	"strings"
	"sync"
)

var pool = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func release(b *bytes.Buffer, limit int) {
	if b.Len() > limit {
		pool.Put(&bytes.Buffer{})
		return
	}
	b.Reset()
	pool.Put(b)
}

func quote(s string, limit int) string {
	b := pool.Get().(*bytes.Buffer)
	defer release(b, limit)
	b.WriteString(strconv.Quote(s))
	return b.String()
}

func Join(fields []string, limit int) string {
	var out []string
	for _, f := range fields {
		out = append(out, quote(f, limit))
	}
	return strings.Join(out, ",")
}
