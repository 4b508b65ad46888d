package save_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math"
	"math/big"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
)

// worldWith returns a world in which T is "Thing", with an entity "hero" for the first value.
func worldWith[T any](t *testing.T, defaults T, opts []entity.RegisterOption, values ...T) *world.World {
	t.Helper()
	w := world.New()
	require.NoError(t, entity.Register(w.Store(), "Thing", defaults, opts...))
	for i, v := range values {
		require.NoError(t, w.Spawn(v).SetName([]string{"hero", "twin"}[i]))
	}
	return w
}

func roundTrip[T any](t *testing.T, values ...T) (hero, twin *T) {
	t.Helper()
	var zero T
	w := worldWith(t, zero, nil)
	require.NoError(t, save.Read(w, bytes.NewReader(saved(t, worldWith(t, zero, nil, values...)))))
	return entity.Get[T](w.Find("hero")), entity.Get[T](w.Find("twin"))
}

func TestFloatsComeBackBitForBit(t *testing.T) {
	type Metres float32
	type Floats struct {
		Wide   float64
		Narrow Metres
	}
	for wide, narrow := range map[uint64]uint32{
		0x7ff0000000000001: 0x7f800001, 0xfff8000000000123: 0xffc00123, 0x7ff0000000000000: 0xff800000,
		0x8000000000000000: 0x80000000, 1: 1, 0x3fb999999999999a: 0x3dcccccd,
	} {
		got, _ := roundTrip(t, Floats{math.Float64frombits(wide), Metres(math.Float32frombits(narrow))})
		assert.Equal(t, wide, math.Float64bits(got.Wide))
		assert.Equal(t, narrow, math.Float32bits(float32(got.Narrow)))
	}
}

type secretJSON struct{ n int }

func (s secretJSON) MarshalJSON() ([]byte, error)     { return json.Marshal(s.n) }
func (s *secretJSON) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &s.n) }

type embeddedPart struct{ Inner int }

type Everything struct {
	embeddedPart
	Min           int64
	Max           uint64
	Yes, No       bool
	Text          string `json:"text,omitempty"`
	Nil, Empty    []int
	Raw           []byte
	Grid          [2][2]int8
	ByPoint       map[Position][]bool
	ByFlag        map[[1]bool]uint8
	NoMap         map[int]int
	Small         complex64
	Large         complex128
	Pointer, None *Health
	Nothing       any
	When          time.Time
	Huge          *big.Int
	Secret        secretJSON
}

func everything() Everything {
	return Everything{
		embeddedPart: embeddedPart{4}, Min: math.MinInt64, Max: math.MaxUint64, Yes: true, Text: "né\xff\x00",
		Empty: []int{}, Raw: []byte{0, 255}, Grid: [2][2]int8{{-128, 1}, {2, 127}},
		ByPoint: map[Position][]bool{{1, 2}: {true}, {1, 1}: nil}, ByFlag: map[[1]bool]uint8{{true}: 1, {false}: 2},
		Small: 1 + 2i, Large: 0.1 - 3i, Pointer: &Health{1, 2},
		When: time.Date(2026, 1, 2, 3, 4, 5, 6, time.UTC), Huge: new(big.Int).Lsh(big.NewInt(1), 100), Secret: secretJSON{7},
	}
}

func TestEveryKindOfValueComesBack(t *testing.T) {
	got, _ := roundTrip(t, everything())
	assert.Equal(t, everything(), *got)
}

func TestWhatWasSharedIsSharedAgain(t *testing.T) {
	type Node struct{ Next *Node }
	type Sharer struct {
		Ring  *Node
		Stock map[uint]int
	}
	one := Sharer{&Node{}, map[uint]int{1: 1, 2: 2}}
	one.Ring.Next = one.Ring

	hero, twin := roundTrip(t, one, one)

	assert.Same(t, hero.Ring, twin.Ring)
	assert.Same(t, hero.Ring, hero.Ring.Next)
	hero.Stock[1] = 5
	assert.Equal(t, 5, twin.Stock[1])
}

func TestTransientFieldsGetTheirDefaults(t *testing.T) {
	type Sprite struct {
		Frame  int
		OnDone func() `orrery:"transient"`
		Scale  int    `json:"-"`
		handle int    `orrery:"transient"`
	}
	w := worldWith(t, Sprite{Scale: 1}, nil, Sprite{3, func() {}, 9, 9})

	require.NoError(t, save.Read(w, bytes.NewReader(saved(t, w))))

	assert.Equal(t, Sprite{Frame: 3, Scale: 1}, *entity.Get[Sprite](w.Find("hero")))
}

func refusal[T any](t *testing.T, v T) error {
	t.Helper()
	var zero T
	var file bytes.Buffer
	defer func() { assert.Zero(t, file.Len()) }()
	return save.Write(worldWith(t, zero, nil, v), &file)
}

type explosive struct{ n int }

func (explosive) MarshalText() ([]byte, error)  { panic("boom") }
func (e *explosive) UnmarshalText([]byte) error { e.n++; return nil }

func TestWhatCannotBeSavedFaithfullyIsAnErrorThatNamesIt(t *testing.T) {
	type Stamped struct {
		time.Time
		lost int
	}
	type Link struct{ Next *Link }
	long := &Link{}
	for range 6000 {
		long = &Link{long}
	}
	type Left struct{ Same int }
	for want, err := range map[string]error{
		`entity "hero" (0v1): Thing: save_test.Cache has the unexported field handle`: refusal(t, Cache{1}),
		"Thing.Steps[1].Do: the interface interface {} cannot be saved":               refusal(t, struct{ Steps []struct{ Do any } }{[]struct{ Do any }{{}, {1}}}),
		"Thing.Do: a func() cannot be saved":                                          refusal(t, struct{ Do func() }{}),
		"Thing[a]: a chan int cannot be saved":                                        refusal(t, map[string]chan int{"a": nil}),
		"Thing.Target: an entity.Entity does not survive a load":                      refusal(t, struct{ Target entity.Entity }{}),
		"unexported field lost":                                                       refusal(t, Stamped{lost: 1}),
		"nested more than 10000 deep":                                                 refusal(t, *long),
		"panic in a marshaller: boom":                                                 refusal(t, explosive{}),
		`two of its fields have the name "Same"`: refusal(t, struct {
			Left
			Same int
		}{}),
	} {
		assert.ErrorContains(t, err, want)
	}

	w := worldWith(t, struct{ Of *int }{}, nil)
	e := w.Spawn(Position{}, Health{})
	assert.ErrorContains(t, save.Write(w, io.Discard), "unregistered component save_test.Position")
	assert.ErrorContains(t, save.Write(w, io.Discard), "unregistered component save_test.Health")
	require.NoError(t, register(w))
	w.Spawn(struct{ Of *int }{&entity.Get[Health](e).Max})
	assert.ErrorContains(t, save.Write(w, io.Discard), "Thing.Of: it points into a component")
}

type HealthV1 struct{ Hearts int8 }

func TestComponentsCanChangeBetweenReleases(t *testing.T) {
	file := saved(t, worldWith(t, HealthV1{}, nil, HealthV1{-3}))
	load := func(w *world.World) error { return save.Read(w, bytes.NewReader(file)) }
	toV2 := entity.Migrate(1, func(old HealthV1) (Health, error) { return Health{Points: 10 * int(old.Hearts)}, nil })

	t.Run("a new field gets its default, and a number may widen", func(t *testing.T) {
		type Wider struct {
			Hearts int64
			Names  []string
		}
		w := worldWith(t, Wider{Names: []string{"new"}}, nil)
		require.NoError(t, load(w))
		assert.Equal(t, Wider{-3, []string{"new"}}, *entity.Get[Wider](w.Find("hero")))
	})
	t.Run("a rename and a migration", func(t *testing.T) {
		w := world.New()
		require.NoError(t, entity.Register(w.Store(), "Health", Health{}, entity.FormerName("Thing"), toV2))
		require.NoError(t, load(w))
		assert.Equal(t, -30, entity.Get[Health](w.Find("hero")).Points)
		assert.Equal(t, "1v1", w.Spawn(Health{}).ID().String(), "its pool is found under the new name")
	})
	t.Run("a field or a component that has become transient is passed over", func(t *testing.T) {
		type Hollow struct {
			ByPoint int `orrery:"transient"`
			Last    int
		}
		type Full struct {
			ByPoint Everything
			Last    int
		}
		w := worldWith(t, Hollow{}, nil)
		require.NoError(t, save.Read(w, bytes.NewReader(saved(t, worldWith(t, Full{}, nil, Full{everything(), 8})))))
		assert.Equal(t, Hollow{Last: 8}, *entity.Get[Hollow](w.Find("hero")))

		w = worldWith(t, Cache{}, []entity.RegisterOption{entity.Transient()})
		require.NoError(t, load(w))
		assert.Empty(t, w.Find("hero").Types())
	})
	t.Run("nothing is dropped in silence", func(t *testing.T) {
		failing := entity.Migrate(1, func(HealthV1) (Health, error) { return Health{}, errors.New("too few hearts") })
		only2 := entity.Migrate(2, func(h Health) (Health, error) { return h, nil })
		for want, w := range map[string]*world.World{
			"Thing.Hearts: the type has changed: save_test.Health has no such field; add an entity.Migrate from version 1": worldWith(t, Health{}, nil),
			"does not fit a uint8":                       worldWith(t, struct{ Hearts uint8 }{}, nil),
			"has an integer where there is now a string": worldWith(t, struct{ Hearts string }{}, nil),
			"too few hearts":                             worldWith(t, Health{}, []entity.RegisterOption{failing}),
			"there is no entity.Migrate from that":       worldWith(t, Health{}, []entity.RegisterOption{only2}),
			`component "Thing", which is not registered`: world.New(),
		} {
			err := load(w)
			assert.ErrorIs(t, err, save.ErrIncompatible)
			assert.ErrorContains(t, err, want)
		}
	})
	t.Run("a newer component is refused", func(t *testing.T) {
		newer := saved(t, worldWith(t, Health{}, []entity.RegisterOption{toV2}, Health{}))
		assert.ErrorIs(t, save.Read(worldWith(t, HealthV1{}, nil), bytes.NewReader(newer)), save.ErrNewer)
	})
}
