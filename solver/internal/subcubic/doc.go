// Package subcubic is the algorithm of Zhang, Xiao, Zhang, Yuan and Su,
// "Efficient Subcubic Alias Analysis for C" (OOPSLA 2014).
//
// Algorithm 1 finds the memory aliases with a worklist of facts. A fact is a
// path between two vertices in one of seven states. The first three extend the
// path's right end, the others its left end, always along an outgoing edge:
//
//	From   a    ā    d     M
//	M      V1        D1′
//	V1     V1        D1′   V1′
//	V1′    V1        D1′
//	D1′    D2   D1   M
//	D1     D2   D1   M     D1′
//	D2′    D2        M
//	D2     D2        M     D2′
//
// A primed state has just crossed an M edge and may not cross another. The
// seeds are the pairs of d successors of one vertex. Algorithm 2 then joins the
// finished M, V1 and V1′ into the value aliases.
//
// A step along M is what would make this cubic. With fast sets it subtracts one
// row of bits from another, 64 at a time, and visits only what is new.
package subcubic
