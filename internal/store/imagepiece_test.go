package store

import (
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
