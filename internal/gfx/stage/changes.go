package stage

// Changes lists which items of an array have changed, for as long as they are few. The zero
// Changes says that all may have, and costs nothing to keep.
type Changes struct {
	// Few says that Indices has them all: in no order, perhaps twice, perhaps beyond the array's end.
	Few     bool
	Indices []int32
}

// Note says that item i of so many has changed.
func (c *Changes) Note(i, of int) {
	if c.Few = c.Few && len(c.Indices) < of/8+4; c.Few {
		c.Indices = append(c.Indices, int32(i))
	}
}

// None reports whether nothing has changed.
func (c *Changes) None() bool { return c.Few && len(c.Indices) == 0 }

// Reset says that nothing has changed.
func (c *Changes) Reset() { c.Few, c.Indices = true, c.Indices[:0] }
