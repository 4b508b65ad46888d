package store

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestReleasedPiecesAreSpareUntilUsedAgainOrTrimmed(t *testing.T) {
	s, pieces := newStore(t), new(Pieces)
	s.SpawnMany(200, NewPrefab([]any{spot{}, bag{[]int{1}}}), nil)
	img := NewImage(pieces)
	Take(s, img, nil)
	held, inPieces := pieces.Bytes(), pieces.Bytes()-img.overhead

	Release(img)
	assert.Equal(t, [2]int{0, inPieces}, [2]int{pieces.Bytes(), pieces.Spare()})

	Take(s, img, nil)
	assert.Equal(t, [2]int{held, 0}, [2]int{pieces.Bytes(), pieces.Spare()})

	Release(img)
	pieces.Trim()
	Take(s, img, nil)
	assert.Equal(t, [2]int{held, 0}, [2]int{pieces.Bytes(), pieces.Spare()})
}

func TestLargePrivateStateIsKeptInShortPiecesAndComesBack(t *testing.T) {
	s, pieces := newStore(t), new(Pieces)
	state := NewPrivate[bulky](s)
	s.SpawnMany(300, NewPrefab([]any{spot{}}), func(i int, e Entity) { state.Ensure(e)[0] = int16(i) })
	all := s.Entities()
	changed, dead, local := all[77], all[290], all[141]
	Add(local, mark{})
	set := s.Track(Query{Required: []reflect.Type{reflect.TypeFor[spot]()}}, s.rt.Root, 1)
	set.Watch(&Hooks{Owner: s.rt.Root, Added: func(e Entity) { state.Ensure(e)[1] = 1 }, Removed: func(Entity) {}})
	sum := func() uint64 {
		d, g := newDigest(), Digester{Local: func(t reflect.Type) bool { return t == reflect.TypeFor[mark]() }}
		g.Add(d, s, nil)
		return d.Sum()
	}
	state.Get(dead)[1] = 7
	first, second := NewImage(pieces), NewImage(pieces)
	Take(s, first, nil)
	before, want := pieces.Bytes(), sum()

	state.Get(local)[0]++
	Take(s, second, first)
	assert.Less(t, pieces.Bytes()-before, 16*int(sizeOf[bulky]()))
	assert.Equal(t, want, sum())
	state.Get(changed)[0]++
	assert.NotEqual(t, want, sum())
	dead.Destroy(Destroyed)
	Rewind(s, first, func() {})

	assert.Equal(t, [3]int16{77, 290, 7}, [3]int16{state.Get(changed)[0], state.Get(dead)[0], state.Get(dead)[1]})
	assert.Equal(t, want, sum())
}
