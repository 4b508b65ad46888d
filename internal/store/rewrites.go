package store

import (
	"reflect"
	"slices"
)

// WatchRewrites is entity.WatchRewrites.
func WatchRewrites[T any](s *Store, fn func(Entity)) (stop func()) {
	s.CheckSerial("WatchRewrites")
	c := s.Column("WatchRewrites", reflect.TypeFor[T]())
	c.rewriteWatchers = append(c.rewriteWatchers, &fn)
	return func() {
		// A new list, since a watcher may stop while the old one is being told.
		c.rewriteWatchers = slices.DeleteFunc(slices.Clone(c.rewriteWatchers), func(other *func(Entity)) bool { return other == &fn })
	}
}
