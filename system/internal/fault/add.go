package fault

import (
	"slices"
	"strings"

	"github.com/orrery-ecs/orrery/entity"
)

// Add is [Log.Note] for a caller who knows that the fault is new, so an entity may have several at a time.
func (l *Log) Add(e entity.Entity, err error) { l.waiting = append(l.waiting, fault{e, err}) }

// Len returns how many faults wait to be reported.
func (l *Log) Len() int { return len(l.waiting) }

// SortFrom sorts by their messages those that came since Len was n, as from a loop over a map.
func (l *Log) SortFrom(n int) {
	slices.SortFunc(l.waiting[n:], func(a, b fault) int { return strings.Compare(a.err.Error(), b.err.Error()) })
}
