package memento

import "encoding/binary"

// largestMasked is the size up to which a value's gaps are blanked, and not stepped over.
const largestMasked = 128

func (p *Plan) makeMask() {
	if p.Dense() || len(p.parts) > 0 || p.size > largestMasked {
		return
	}
	p.mask = make([]byte, 8*p.size)
	for i := range uintptr(8) {
		for _, s := range p.bits {
			for k := range s.size {
				p.mask[i*p.size+s.offset+k] = 0xff
			}
		}
	}
}

// DigestAll adds so many live values that lie side by side. How they are split among calls makes no difference.
func (p *Plan) DigestAll(d *Digest, live address, count int) {
	switch all := bytesAt(live, uintptr(count)*p.size); {
	case p.Dense():
		d.Bytes(all)
	case p.mask != nil:
		for len(all) > 0 {
			n := min(len(all), len(p.mask))
			d.masked(all[:n], p.mask)
			all = all[n:]
		}
	default:
		for i := range count {
			p.Digest(d, p.nth(live, i))
		}
	}
}

// masked adds b, which is no longer than the buffer, with only the bits of mask.
func (d *Digest) masked(b, mask []byte) {
	if len(b) > len(d.buffer)-d.buffered {
		d.flush()
	}
	out := d.buffer[d.buffered:]
	d.buffered += len(b)
	for ; len(b) >= 8 && len(mask) >= 8 && len(out) >= 8; b, mask, out = b[8:], mask[8:], out[8:] {
		binary.LittleEndian.PutUint64(out, binary.LittleEndian.Uint64(b)&binary.LittleEndian.Uint64(mask))
	}
	for i := range b {
		out[i] = b[i] & mask[i]
	}
}
