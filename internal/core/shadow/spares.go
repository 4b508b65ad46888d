package shadow

import "sync"

// spares keeps working memory from one comparison to the next, for all goroutines. A
// sync.Pool would drop it at a collection, and a still frame would allocate.
type spares[T any] struct {
	mu   sync.Mutex
	free []*T
}

// take returns a spare, or else a zero T.
func (s *spares[T]) take() *T {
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

func (s *spares[T]) keep(spare *T) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.free = append(s.free, spare)
}
