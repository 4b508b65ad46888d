package store

import "reflect"

// WatchRewrites is entity.WatchRewrites.
func WatchRewrites[T any](s *Store, fn func(Entity)) (stop func()) {
	s.CheckSerial("WatchRewrites")
	c := s.Column("WatchRewrites", reflect.TypeFor[T]())
	c.rewriteWatchers = append(c.rewriteWatchers, &fn)
	return func() { c.rewriteWatchers = withoutWatcher(c.rewriteWatchers, &fn) }
}
