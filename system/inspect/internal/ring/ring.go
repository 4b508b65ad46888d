// Package ring keeps the last few of many values.
package ring

// Of holds at most Size values, and drops the oldest for a new one.
type Of[T any] struct {
	Size int

	items      []T // nil until the first
	first, len int
}

// At returns the i'th oldest.
func (r *Of[T]) At(i int) *T { return &r.items[(r.first+i)%r.Size] }

// Newest returns the last that was added, or nil.
func (r *Of[T]) Newest() *T {
	if r.len == 0 {
		return nil
	}
	return r.At(r.len - 1)
}

// Add appends v.
func (r *Of[T]) Add(v T) {
	if r.items == nil {
		r.items = make([]T, r.Size)
	}
	if r.len == r.Size {
		r.first, r.len = (r.first+1)%r.Size, r.len-1
	}
	r.len++
	*r.Newest() = v
}

// Delete removes the values that match, and returns how many did.
func (r *Of[T]) Delete(match func(*T) bool) (deleted int) {
	for i := range r.len {
		if v := r.At(i); match(v) {
			deleted++
		} else if deleted > 0 {
			*r.At(i - deleted) = *v
		}
	}
	r.len -= deleted
	return deleted
}

// Last returns a copy of the newest n, oldest first. It is never nil.
func (r *Of[T]) Last(n int) []T {
	last := make([]T, min(n, r.len))
	for i := range last {
		last[i] = *r.At(r.len - len(last) + i)
	}
	return last
}
