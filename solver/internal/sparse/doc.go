// Package sparse reads and builds sparse bit sets.
//
// A set is a run of blocks, held as two parallel slices. The block with key k
// and word w holds the number 64k+i for each bit i of w. Keys ascend, and no
// word is zero, so equal sets have equal slices.
package sparse
