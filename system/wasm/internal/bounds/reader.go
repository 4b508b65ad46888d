package bounds

import "fmt"

// reader reads the parts of a module. After its first failure it has no bytes left, and
// every read gives 0, so that only loops and the end need look at err.
type reader struct {
	code    []byte
	at, end int
	err     error
}

func (r *reader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("at byte %d: %w", r.at, fmt.Errorf(format, args...))
	}
}

func (r *reader) left() int {
	if r.err != nil {
		return 0
	}
	return r.end - r.at
}

func (r *reader) take(n int) []byte {
	if n > r.left() {
		r.fail("it is cut short")
		return nil
	}
	r.at += n
	return r.code[r.at-n : r.at]
}

// peek returns the next byte without reading it, or 0.
func (r *reader) peek() byte {
	if r.left() == 0 {
		return 0
	}
	return r.code[r.at]
}

func (r *reader) byte() byte {
	b := r.peek()
	r.take(1)
	return b
}

// leb reads a number of at most so many bytes. A negative one comes out positive.
func (r *reader) leb(bytes int) (n uint64) {
	for i := range bytes {
		b := r.byte()
		if n |= uint64(b&0x7f) << (7 * i); b < 0x80 {
			return n
		}
	}
	r.fail("a number is too long")
	return 0
}

// number reads a number of 32 bits. It may give up to 35, which wazero refuses.
func (r *reader) number() uint64 { return r.leb(5) }

// count reads a number of things. Each takes a byte at least, which bounds it.
func (r *reader) count(things string) int {
	n := r.number()
	if n > uint64(r.left()) {
		r.fail("it declares %d %s, and only %d bytes follow", n, things, r.left())
		return 0
	}
	return int(n)
}

// each reads a count, and then that many things.
func (r *reader) each(things string, read func()) {
	for n := r.count(things); n > 0 && r.err == nil; n-- {
		read()
	}
}

// sized reads a size, and then a part that must fill it: wazero goes by the content,
// so a part that did not would have it read counts that were never checked.
func (r *reader) sized(part string, read func()) {
	size, outer := r.count("bytes of "+part), r.end
	r.end = r.at + size
	if read(); r.left() > 0 {
		r.fail("%s ends %d bytes before its size says", part, r.left())
	}
	r.end = outer
}

func (r *reader) skipRest()   { r.take(r.left()) }
func (r *reader) skipNumber() { r.number() }
func (r *reader) name() []byte {
	return r.take(r.count("bytes of a name"))
}

func (r *reader) valueType() {
	const nullableRef, ref = 0x63, 0x64
	if b := r.byte(); b == nullableRef || b == ref {
		r.number()
	}
}

// limits reads the size of a table or a memory. If it has no most, that is 2³²-1.
func (r *reader) limits() (least, most uint64) {
	flags := r.byte()
	if flags > 1 {
		r.fail("a table or memory is shared or of 64 bits, which WebAssembly 2.0 does not have")
	}
	if least, most = r.number(), 1<<32-1; flags == 1 {
		most = r.number()
	}
	return least, most
}
