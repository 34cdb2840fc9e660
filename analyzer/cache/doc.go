// Package cache keeps what pegaa has worked out, together with the files that it was worked out from.
//
// A key has an entry with the lists of inputs that it has been seen with, and one more for each state
// of each list, so earlier versions stay until they are the oldest. The state is that of the contents,
// never of times. Times only tell whether an input may have changed while the data was being made,
// and then nothing is kept. That takes the clock of the files to be no slower than this machine's.
//
// Entries are written whole under another name and then renamed, and carry a checksum, so runs may
// share a cache, and one that is damaged is as if it were not there. A cache that cannot be written
// costs time and nothing else.
package cache
