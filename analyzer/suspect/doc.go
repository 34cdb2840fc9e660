// Package suspect chooses the candidates: the instructions that, by the alias facts, may go wrong.
//
// Alias facts ignore order and conditions, so a candidate is not yet a finding. Candidates say
// where a run starts, and which calls it has a reason to follow.
package suspect
