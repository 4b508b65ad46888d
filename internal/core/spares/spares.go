// Package spares keeps working memory from one use to the next.
package spares

import "sync"

// Of holds spare values for all goroutines. The zero value is ready. A
// sync.Pool would drop it at a collection, and a still frame would allocate.
type Of[T any] struct {
	mu   sync.Mutex
	free []*T
}

// Take returns a spare, or else a zero T.
func (s *Of[T]) Take() *T {
	s.mu.Lock()
	defer s.mu.Unlock()
	last := len(s.free) - 1
	if last < 0 {
		return new(T)
	}
	spare := s.free[last]
	s.free = s.free[:last]
	return spare
}

// Keep holds spare for a later Take.
func (s *Of[T]) Keep(spare *T) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.free = append(s.free, spare)
}
