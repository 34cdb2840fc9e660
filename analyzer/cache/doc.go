// Package cache keeps what pegaa has worked out, together with the files that it was worked out from.
//
// An entry counts only while each of those has the same contents. Entries are written whole under
// another name and then renamed, and carry a checksum, so runs may share a cache, and one that is
// damaged is as if it were not there. A cache that cannot be written costs time and nothing else.
package cache
