package broad_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/system/physics3d/internal/broad"
)

type thing struct {
	broad.Bounds
	tags broad.Tags // 0 if it is absent
}

// trial has an index, and a plain list of the same balls.
type trial struct {
	*testing.T
	*rand.Rand
	index  broad.Index
	things [600]thing
	field  mgl64.Vec3
}

func (t *trial) point() mgl64.Vec3 {
	return mgl64.Vec3{t.NormFloat64() * t.field[0], t.NormFloat64() * t.field[1], t.NormFloat64() * t.field[2]}
}

func ball(middle mgl64.Vec3, radius float64) broad.Bounds {
	return broad.Bounds{Middle: middle, Half: mgl64.Vec3{radius, radius, radius}, Radius: radius}
}

func (t *trial) edit(id int32) {
	switch it, kind := &t.things[id], t.IntN(40); {
	case kind == 0:
		it.tags = 0
		t.index.Remove(id)
	case kind == 1 || it.tags == 0:
		*it = thing{ball(t.point(), 0.2*math.Exp(1.5*t.NormFloat64())), broad.Tags(1 + t.IntN(3))}
		t.index.Put(id, uint64(id), &it.Bounds, it.tags)
	default:
		it.Middle = it.Middle.Add(t.point().Mul(0.01))
		t.index.Move(id, uint64(id), &it.Middle, it.Radius, it.tags)
	}
}

func (t *trial) search(radius float64) {
	place, tags, length := ball(t.point(), radius), broad.Tags(1+t.IntN(3)), 40*t.Float64()*t.Float64()
	direction := t.point().Normalize()
	near, along := map[int32]bool{}, map[int32]bool{}
	for _, id := range t.index.Near(nil, &place, tags) {
		if near[id] || t.things[id].tags&tags == 0 {
			t.Fatalf("%d is found twice, or has no tag", id)
		}
		near[id] = true
	}
	t.index.Along(&place, direction, length, tags, func(id int32) float64 {
		along[id] = true
		return length
	})
	var middles []broad.Spot
	for id, it := range &t.things {
		if it.tags&tags == 0 {
			continue
		}
		to, reach := it.Middle.Sub(place.Middle), it.Radius+radius
		if to.Len() <= radius {
			middles = append(middles, broad.Spot{Middle: it.Middle, Key: uint64(id)})
		}
		aside := to.Sub(direction.Mul(mgl64.Clamp(to.Dot(direction), 0, length)))
		if to.Len() <= reach && !near[int32(id)] || aside.Len() <= reach && !along[int32(id)] {
			t.Fatalf("%d is missed", id)
		}
	}
	if got := broad.AppendSorted(nil, t.index.Middles(nil, &place.Middle, radius, tags)); !slices.Equal(middles, got) {
		require.Equal(t, middles, got)
	}
}

func TestASearchMissesNothingWhateverCameBefore(t *testing.T) {
	for seed, field := range []mgl64.Vec3{{8, 8, 8}, {20, 0, 20}, {0, 0, 50}, {1e4, 1, 1e4}, {1, 1, 1}} {
		t := &trial{T: t, Rand: rand.New(rand.NewPCG(uint64(seed), 5)), field: field}
		for round := range 40 {
			for id := range int32(len(t.things)) {
				if round%8 < 2 || t.IntN(60) == 0 {
					t.edit(id)
				}
			}
			for range 4 {
				for _, id := range t.index.Tick(nil) {
					t.index.Put(id, uint64(id), &t.things[id].Bounds, t.things[id].tags)
				}
			}
			radius := cmp.Or(float64(t.IntN(4)), 0.1)
			for range 25 {
				t.search(radius)
			}
		}
	}
}
