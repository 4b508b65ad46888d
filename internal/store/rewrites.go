package store

import (
	"reflect"
	"slices"
)

// WatchRewrites has Rewind call fn, before it writes, for each entity that has a T on both sides and whose T
// is about to change. What lies behind a pointer does not count. fn may only take note. It lasts until stop is called.
func WatchRewrites[T any](s *Store, fn func(Entity)) (stop func()) {
	c := s.Column("WatchRewrites", reflect.TypeFor[T]())
	c.rewriteWatchers = append(c.rewriteWatchers, &fn)
	return func() {
		c.rewriteWatchers = slices.DeleteFunc(c.rewriteWatchers, func(other *func(Entity)) bool { return other == &fn })
	}
}
