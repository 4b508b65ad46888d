package memento

import (
	"encoding/binary"
	"math/bits"

	"github.com/zeebo/xxh3"
)

// chunk is how many bytes xxh3 is given at once. Its own streaming would copy every byte.
const chunk = 2048

// Digest hashes a stream of bytes. How they are split among calls makes no difference.
// The zero value is ready.
type Digest struct {
	chained  uint64 // of the whole chunks so far
	buffered int
	buffer   [chunk]byte
	walk     hashing
}

// Reset starts anew, and lets go of the values that were hashed.
func (d *Digest) Reset() {
	d.chained, d.buffered = 0, 0
	d.walk.reset()
}

// Bytes adds b, and not its length.
func (d *Digest) Bytes(b []byte) {
	if d.buffered > 0 {
		n := copy(d.buffer[d.buffered:], b)
		if d.buffered += n; d.buffered < chunk {
			return
		}
		d.chained, b = mix(d.chained, xxh3.Hash(d.buffer[:])), b[n:]
	}
	for ; len(b) >= chunk; b = b[chunk:] {
		d.chained = mix(d.chained, xxh3.Hash(b[:chunk]))
	}
	d.buffered = copy(d.buffer[:], b)
}

// Uint64 adds the eight bytes of n, the lowest first.
func (d *Digest) Uint64(n uint64) {
	if d.buffered < chunk-8 {
		binary.LittleEndian.PutUint64(d.buffer[d.buffered:], n)
		d.buffered += 8
		return
	}
	binary.LittleEndian.PutUint64(d.walk.room[:], n)
	d.Bytes(d.walk.room[:8])
}

// String adds the length of s, and then s.
func (d *Digest) String(s string) {
	d.Uint64(uint64(len(s)))
	d.Bytes(bytesOf(s))
}

// Sum returns the hash of all that was added. More may be added afterwards.
func (d *Digest) Sum() uint64 { return mix(d.chained, xxh3.Hash(d.buffer[:d.buffered])) }

// mix adds n to a hash. A change of either one alone always changes the result.
func mix(sum, n uint64) uint64 {
	sum = (bits.RotateLeft64(sum, 27)*0x9e3779b185ebca87 + 0x165667b19e3779f9) ^ n
	sum = (sum ^ sum>>32) * 0xc2b2ae3d27d4eb4f
	return sum ^ sum>>29
}
