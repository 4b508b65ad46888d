package store

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
)

func requiring[T any]() Query { return Query{Required: []reflect.Type{reflect.TypeFor[T]()}} }

func watch(s *Store, q Query, added, removed func(Entity)) {
	s.Track(q, s.rt.Root, 1).Watch(&Hooks{Owner: s.rt.Root, Added: added, Removed: removed})
}

func taken(s *Store) *Image {
	img := NewImage(nil)
	Take(s, img, nil)
	return img
}

func ignore(Entity) {}

func TestAHookOfARewindReadsThePrivateStateThatIsTaken(t *testing.T) {
	s := newStore(t)
	state, survivor := NewPrivate[int](s), s.Spawn([]any{mark{}})
	var read []int
	watch(s, requiring[spot](), func(e Entity) { *state.Ensure(e) = 7 }, func(e Entity) { read = append(read, *state.Get(e)) })
	img := taken(s)
	Add(survivor, spot{})

	Rewind(s, img, func() {})

	assert.Equal(t, []int{7}, read)
	assert.Nil(t, state.Get(survivor))
}

func TestAHookOfARewindCannotResetPrivateState(t *testing.T) {
	s := newStore(t)
	state := NewPrivate[int](s)
	var helper Entity
	watch(s, requiring[spot](), func(e Entity) {
		*state.Ensure(e) = 1
		helper = s.Spawn([]any{mark{}})
		*state.Ensure(helper) = 3
	}, ignore)
	e := s.Spawn([]any{spot{}})
	*state.Get(e) = 2
	img := taken(s)
	e.Destroy(Destroyed)

	Rewind(s, img, func() {})

	assert.Equal(t, []int{2, 3}, []int{*state.Get(e), *state.Get(helper)})
}

func TestAHookOfARewindReadsThePairThatIsTaken(t *testing.T) {
	related := []reflect.Type{Related("Related", reflect.TypeFor[likes]()).typ}
	for _, targetSurvives := range []bool{true, false} {
		s := newStore(t)
		source, target := s.Spawn([]any{spot{X: 1}}), s.Spawn([]any{mark{}})
		img := taken(s)
		if !targetSurvives {
			target = s.Spawn([]any{mark{}})
		}
		Relate(source, target, likes{[]int{5}})
		Add(source, spot{X: 2})
		Add(source, bag{})
		var read []int
		watch(s, Query{Required: related}, ignore, func(e Entity) {
			assert.Equal(t, Loaded, s.Cause())
			read = append(read, PairOf[likes](e, target).Notes...)
		})
		watch(s, Query{Required: requiring[spot]().Required, Excluded: related}, func(e Entity) { read = append(read, Get[spot](e).X) }, ignore)
		watch(s, Query{Required: requiring[bag]().Required, Excluded: related}, func(Entity) { t.Error("it is in this set on neither side") }, ignore)

		Rewind(s, img, func() {})

		assert.Equal(t, []int{5, 1}, read)
		assert.Nil(t, PairOf[likes](source, target))
	}
}

func TestATrackerThatIsMadeAnewRemembersWhoHadLeft(t *testing.T) {
	s := newStore(t)
	set := s.Track(requiring[spot](), s.rt.Root, 0)
	e := s.Spawn([]any{spot{X: 1}})
	TrackChanges[spot](set).All(func(Entity, *spot) bool { return true })
	e.Destroy(Destroyed)
	img := taken(s)
	set.End()
	anew := TrackChanges[spot](s.Track(requiring[spot](), s.rt.Root, 0))

	Rewind(s, img, func() {})

	left := map[Entity]spot{}
	anew.Left(func(e Entity, last spot) bool { left[e] = last; return true })
	assert.Equal(t, map[Entity]spot{e: {X: 1}}, left)
}

func TestWatchersHearOfJustTheValuesThatARewindChanges(t *testing.T) {
	s := newStore(t)
	var all, heard []Entity
	for range 200 {
		all = append(all, s.Spawn([]any{spot{}, bag{[]int{1}}}))
	}
	all[4].Remove((*spot)(nil))
	hear := func(e Entity) { heard = append(heard, e) }
	stop := WatchRewrites[spot](s, hear)
	WatchRewrites[bag](s, hear)
	img := taken(s)
	WatchRewrites[mark](s, hear)
	Add(all[9], mark{})
	all[6].Remove((*spot)(nil))
	Get[spot](all[70]).X, Get[bag](all[3]).Items[0] = 1, 2
	Add(all[4], spot{X: 1})
	all[5].Destroy(Destroyed)
	s.Spawn([]any{spot{X: 1}, bag{}})

	Rewind(s, img, func() {})
	stop()
	Get[spot](all[70]).X = 1
	Rewind(s, img, func() {})

	assert.Equal(t, []Entity{all[4], all[6], all[70], all[3], all[9]}, heard)
}

func TestASurvivorsHookReadsAStringThatIsTaken(t *testing.T) {
	type label struct{ Text string }
	s := newStore(t)
	keeps, loses := s.Spawn([]any{label{"then"}}), s.Spawn([]any{label{}})
	loses.Remove((*label)(nil))
	img := taken(s)
	Add(keeps, label{"now"})
	Add(loses, label{"taken"})
	var read string
	watch(s, requiring[label](), ignore, func(e Entity) { read = Get[label](e).Text })

	Rewind(s, img, func() {})

	assert.Equal(t, []string{"then", "taken"}, []string{Get[label](keeps).Text, read})
}

func TestATrackerGetsItsOwnMemoryBackAndANewOneThatOfOneThatHasEnded(t *testing.T) {
	s := newStore(t)
	e := s.Spawn([]any{spot{}})
	track := func() *Changes[spot] { return TrackChanges[spot](s.Track(requiring[spot](), s.rt.Root, 0)) }
	trackers := []*Changes[spot]{track(), track(), track()}
	for i, tracker := range trackers {
		Get[spot](e).X = i + 1
		tracker.All(func(Entity, *spot) bool { return true })
	}
	img := taken(s)
	trackers[0].set.End()
	trackers[2].set.End()
	trackers[0], trackers[2] = track(), track()
	trackers = append(trackers, track())

	Rewind(s, img, func() {})

	var remembered []int
	for _, tracker := range trackers {
		former, _ := tracker.Former(e)
		remembered = append(remembered, former.X)
	}
	assert.Equal(t, []int{1, 2, 3, 0}, remembered)
}
