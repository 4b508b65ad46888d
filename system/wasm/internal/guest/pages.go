package guest

import "slices"

// pageSize is that of a page of a copy. A Go guest writes a few bytes in many places in each
// call, so it is much less than WebAssembly's own.
const pageSize = 4096

var zeroPage = string(make([]byte, pageSize))

// Pages is a copy of a memory. A page never changes, so copies share what they have in common.
type Pages []string

// Size returns that of the memory.
func (p Pages) Size() uint64 { return uint64(len(p)) * pageSize }

// Update makes p a copy of memory. It allocates only the pages that differ and are not zero.
func (p *Pages) Update(memory []byte) {
	count := len(memory) / pageSize
	clear((*p)[min(count, len(*p)):])
	*p = slices.Grow(*p, max(count-len(*p), 0))[:count]
	for i, page := range *p {
		switch live := memory[i*pageSize:][:pageSize]; {
		case string(live) == page:
		case string(live) == zeroPage:
			(*p)[i] = zeroPage
		default:
			(*p)[i] = string(live)
		}
	}
}

// CopyTo writes the pages that differ into a memory of their size.
func (p Pages) CopyTo(memory []byte) {
	for i, page := range p {
		if live := memory[i*pageSize:][:pageSize]; string(live) != page {
			copy(live, page)
		}
	}
}
