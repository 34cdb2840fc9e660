package cache

import (
	"cmp"
	"slices"
)

// An Input is something in the file system that an entry was made from. It need not exist.
type Input struct {
	Kind Kind   `json:"k,omitempty"`
	Path string `json:"p,omitempty"`

	// For a Lookup. A name may have several parts, with slashes between them.
	Folders []string `json:"f,omitempty"`
	Names   []string `json:"n,omitempty"`
}

// A Kind says what counts of an Input.
type Kind uint8

// The kinds of input.
const (
	File    Kind = iota // its contents, and where the links in its path lead
	Listing             // the names in a folder
	Package             // the files in a folder that the go command reads
	Tree                // the packages in and below a folder, as ./... finds them
	Lookup              // which of some names are files in which of some folders
	Unknown             // something that cannot be checked, so that the entry is not kept
)

// Of returns some paths as inputs of a kind.
func Of(kind Kind, paths ...string) (inputs []Input) {
	for _, path := range paths {
		inputs = append(inputs, Input{Kind: kind, Path: path})
	}
	return inputs
}

// Files returns some paths as inputs.
func Files(paths ...string) []Input { return Of(File, paths...) }

// normalize sorts some inputs, and drops those that are repeated. It joins all lookups into one,
// which asks more than they did, but lists each folder once however many sources share it.
func normalize(inputs []Input) (distinct []Input) {
	type place struct {
		kind Kind
		path string
	}
	seen, folders, names := map[place]bool{}, map[string]bool{}, map[string]bool{}
	lookup := Input{Kind: Lookup}
	for _, in := range inputs {
		if in.Kind == Lookup {
			lookup.Folders, lookup.Names = appendNew(lookup.Folders, in.Folders, folders), appendNew(lookup.Names, in.Names, names)
		} else if at := (place{in.Kind, in.Path}); !seen[at] {
			seen[at], distinct = true, append(distinct, in)
		}
	}
	slices.Sort(lookup.Folders)
	slices.Sort(lookup.Names)
	slices.SortFunc(distinct, func(a, b Input) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Path, b.Path)) })
	return append(distinct, lookup)
}

func appendNew(list, words []string, seen map[string]bool) []string {
	for _, word := range words {
		if !seen[word] {
			seen[word], list = true, append(list, word)
		}
	}
	return list
}
