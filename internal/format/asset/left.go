package asset

// Left returns how many more bytes may be taken.
func (r *Reader) Left() int64 { return r.Limit - r.used }
