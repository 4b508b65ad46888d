package memento

import (
	"encoding/binary"
	"hash/fnv"
	"io"
	"math/bits"
)

// Hasher is a streaming hash, such as xxh3's.
type Hasher interface {
	io.Writer
	Reset()
	Sum64() uint64
}

// Digest hashes a stream of bytes. How they are split among calls makes no difference.
// The zero value is ready.
type Digest struct {
	// Hasher is set before the first use. It is not chosen here, since every program links this
	// package. Without one it is FNV, which is many times slower than xxh3.
	Hasher Hasher

	buffered int
	buffer   [8 * largestMasked]byte
	walk     hashing
}

func (d *Digest) hasher() Hasher {
	if d.Hasher == nil {
		d.Hasher = fnv.New64a()
	}
	return d.Hasher
}

// Reset starts anew, and lets go of the values that were hashed.
func (d *Digest) Reset() {
	d.buffered = 0
	d.hasher().Reset()
	d.walk.reset()
}

func (d *Digest) flush() {
	_, _ = d.hasher().Write(d.buffer[:d.buffered]) // A hash never fails.
	d.buffered = 0
}

// Bytes adds b, and not its length.
func (d *Digest) Bytes(b []byte) {
	if len(b) <= len(d.buffer)-d.buffered {
		d.buffered += copy(d.buffer[d.buffered:], b)
		return
	}
	d.flush()
	_, _ = d.Hasher.Write(b)
}

// Uint64 adds the eight bytes of n, the lowest first.
func (d *Digest) Uint64(n uint64) {
	if d.buffered > len(d.buffer)-8 {
		d.flush()
	}
	binary.LittleEndian.PutUint64(d.buffer[d.buffered:], n)
	d.buffered += 8
}

// String adds the length of s, and then s.
func (d *Digest) String(s string) {
	d.Uint64(uint64(len(s)))
	d.Bytes(bytesOf(s))
}

// Sum returns the hash of all that was added. More may be added afterwards.
func (d *Digest) Sum() uint64 {
	d.flush()
	return d.Hasher.Sum64()
}

// mix adds n to a hash. A change of either one alone always changes the result.
func mix(sum, n uint64) uint64 {
	sum = (bits.RotateLeft64(sum, 27)*0x9e3779b185ebca87 + 0x165667b19e3779f9) ^ n
	sum = (sum ^ sum>>32) * 0xc2b2ae3d27d4eb4f
	sum = (sum ^ sum>>29) * 0x9e3779b185ebca87
	return sum ^ sum>>32
}

// hashOf hashes a piece of a map's entry, for which a Hasher is too slow to start.
func hashOf(b []byte) uint64 {
	sum := mix(0, uint64(len(b)))
	for ; len(b) > 8; b = b[8:] {
		sum = mix(sum, binary.LittleEndian.Uint64(b))
	}
	var last uint64
	for _, c := range b {
		last = last<<8 | uint64(c)
	}
	return mix(sum, last)
}
