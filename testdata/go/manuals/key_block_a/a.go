package key_block_a

import "encoding/pem"

// Key returns the bytes of the first block.
func Key(text []byte) []byte {
	block, _ := pem.Decode(text)
	return block.Bytes // warn: null-deref
}
