package clip

import (
	"math"
	"math/bits"
)

// The decoder believes the sizes in a file's headers, and a wrong one can make it take all memory or
// never return. No recover helps with those, so they are checked first.

// bitReader reads the lowest bits first, and zeros past the end.
type bitReader struct {
	data []byte
	at   int64
}

func (r *bitReader) read(n int) (value int64) {
	for i := range n {
		if r.at/8 < int64(len(r.data)) {
			value |= int64(r.data[r.at/8]>>(r.at%8)&1) << i
		}
		r.at++
	}
	return value
}

func (r *bitReader) skip(n int64)  { r.at += n }
func (r *bitReader) overran() bool { return r.at > 8*int64(len(r.data)) }

func checkFormat(header []byte) error {
	r := bitReader{data: header}
	r.skip(32) // the version
	channels := r.read(8)
	r.skip(4 * 32) // the rates of samples and of bits
	if short, long := r.read(4), r.read(4); short < 6 || long < short || long > 13 {
		return damaged("its blocks have a wrong size")
	}
	return checkChannels(int(channels))
}

func checkComments(header []byte) error {
	r := bitReader{data: header}
	r.skip(8 * r.read(32)) // the encoder's name
	if r.skip(32 * r.read(32)); r.overran() {
		return damaged("it has fewer comments than it says")
	}
	return nil
}

func checkSetup(header []byte) error {
	r := &bitReader{data: header}
	if err := checkCodebooks(r); err != nil {
		return err
	}
	r.skip(16 * (r.read(6) + 1)) // unused
	for range r.read(6) + 1 {
		skipFloor(r)
	}
	return checkResidues(r)
}

func checkCodebooks(r *bitReader) error {
	const mostEntries, mostValues = 1 << 16, 1 << 22 // Encoders stay far below.
	var values int64
	for range r.read(8) + 1 {
		r.skip(24) // a mark, which the decoder checks
		dimensions, entries := r.read(16), r.read(24)
		if values += dimensions * entries; dimensions == 0 || entries == 0 || entries > mostEntries || values > mostValues {
			return damaged("a codebook has a wrong size")
		}
		if !skipCodes(r, entries) {
			return damaged("a codebook has wrong codes")
		}
		if skipValues(r, dimensions, entries); r.overran() {
			return damaged("a codebook is cut short")
		}
	}
	return nil
}

// skipCodes passes over the lengths of a book's codes, and reports whether they can be right.
func skipCodes(r *bitReader, entries int64) bool {
	if ordered := r.read(1) == 1; ordered {
		for length := r.read(5) + 1; entries > 0 && length <= 32; length++ {
			entries -= r.read(bits.Len64(uint64(entries)))
		}
		return entries == 0
	}
	sparse := r.read(1) == 1
	for range entries {
		if !sparse || r.read(1) == 1 {
			r.skip(5)
		}
	}
	return true
}

func skipValues(r *bitReader, dimensions, entries int64) {
	const none, lattice = 0, 1
	kind, count := r.read(4), dimensions*entries
	switch kind {
	case none:
		return
	case lattice: // This must round as the decoder does.
		count = int64(math.Pow(float64(entries), 1/float64(dimensions)))
	}
	r.skip(2 * 32) // the least value, and the step
	r.skip(count*(r.read(4)+1) + 1)
}

func skipFloor(r *bitReader) {
	if kind := r.read(16); kind == 0 {
		r.skip(8 + 16 + 16 + 6 + 8)
		r.skip(8 * (r.read(4) + 1))
		return
	}
	var uses [16]int64 // of each class
	var last, points int64
	for range r.read(5) {
		class := r.read(4)
		uses[class]++
		last = max(last, class)
	}
	for _, n := range uses[:last+1] {
		points += n * (r.read(3) + 1)
		if subclasses := r.read(2); subclasses == 0 {
			r.skip(8)
		} else {
			r.skip(8 + 8<<subclasses)
		}
	}
	r.skip(2)
	r.skip(points * r.read(4))
}

func checkResidues(r *bitReader) error {
	for range r.read(6) + 1 {
		r.skip(16) // the kind
		if begin, end := r.read(24), r.read(24); end < begin {
			return damaged("a residue ends before it begins")
		}
		r.skip(24) // the size of its parts
		classes, books := r.read(6)+1, 0
		r.skip(8)
		for range classes {
			if books += bits.OnesCount64(uint64(r.read(3))); r.read(1) == 1 {
				books += bits.OnesCount64(uint64(r.read(5)))
			}
		}
		r.skip(8 * int64(books))
	}
	return nil
}
