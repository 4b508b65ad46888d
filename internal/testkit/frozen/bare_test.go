package frozen

import (
	"bytes"
	"errors"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// satchel has a value of each kind that a save can hold.
type satchel struct {
	Open, Torn   bool
	Debt         int64
	Seal         uint64
	Weight       float32
	Reach        float64
	Phase        complex128
	Label        string
	Scroll       []byte
	Empty, None  []int16
	Runes        [2]rune
	Coins        map[string]int
	Purse, Again *int
	Found        time.Time
	Owner        entity.ID
}

func fullSatchel(owner entity.ID) satchel {
	purse := new(12)
	return satchel{
		Open: true, Debt: math.MinInt64, Seal: math.MaxUint64, Weight: 0.1, Reach: math.Inf(1), Phase: 1 - 2i,
		Label: "é\xff", Scroll: []byte{0, 200}, Empty: []int16{}, Runes: [2]rune{'ᚠ', -1},
		Coins: map[string]int{"gold": 3, "copper": -40}, Purse: purse, Again: purse,
		Found: time.Date(1999, 12, 31, 23, 59, 58, 7, time.UTC), Owner: owner,
	}
}

// bareWorld has no plugin and no stock component, so nothing in its save may ever grow.
func bareWorld(t *testing.T, kept *[]string) *worldtest.World {
	config := worldtest.Config{Options: []world.Option{world.WithSeed(77), world.WithFixedStep(1.0 / 32)}}
	w := config.New(t, each("Awake", world.Update, func() {}), each("Asleep", world.Update, func() {}))
	require.NoError(t, errors.Join(
		entity.Register(w.Store(), "Satchel", satchel{}),
		entity.Register(w.Store(), "Spin", spin{}, entity.Migrate(1, func(turn float64) (spin, error) { return spin{Turn: turn}, nil })),
		save.Keep(w.World, "diary", kept),
		w.AddScene(world.Scene{Name: "cave"}, world.Scene{Name: "map"}),
	))
	return w
}

// bareSaveOfToday uses only times that are exact in binary, so every processor gives the same bytes.
func bareSaveOfToday(t *testing.T) []byte {
	w := bareWorld(t, &[]string{"woke", "dug"})
	require.NoError(t, w.SwitchScene("cave"))
	for i := range 140 { // more than two words of slots, some of them used again
		if e := w.Spawn(spin{Turn: float64(w.Rand().IntN(1000))}); i%20 == 0 {
			e.Destroy()
		}
	}
	miner := w.Spawn(entity.Tag("miner"), entity.Tag("dwarf"))
	require.NoError(t, w.PushScene("map"))
	bag := w.Spawn(fullSatchel(miner.ID()), entity.ChildOf(miner))
	bag.SetActive(false)
	require.NoError(t, errors.Join(miner.SetName("miner"), bag.SetName("bag")))
	w.SetSystemEnabled(w.System("Asleep"), false)

	w.SetTimeScale(0.5)
	require.NoError(t, w.Update(5+1.0/64))
	w.Pause()
	require.NoError(t, w.Update(1.0/128))
	w.SingleStep()
	return written(t, w.World, save.WithMetadata(metadata))
}

func bareSave(t *testing.T) []byte {
	return frozenFile(t, "v1.bare.save", func() []byte { return bareSaveOfToday(t) })
}

func TestV1BareWorldIsSavedAsTheSameBytes(t *testing.T) {
	want, got := bareSave(t), bareSaveOfToday(t)
	require.Equal(t, v1Part(t, want), v1Part(t, got))
	assert.Equal(t, want, got)
}

func TestV1BareSaveLoadsWhole(t *testing.T) {
	var diary []string
	w := bareWorld(t, &diary)

	require.NoError(t, save.Read(w.World, bytes.NewReader(bareSave(t))))

	bag := entity.Get[satchel](w.Find("bag"))
	require.NotNil(t, bag)
	assert.Equal(t, fullSatchel(w.Find("miner").ID()), *bag)
	assert.Same(t, bag.Purse, bag.Again)
	assert.Equal(t, []string{"woke", "dug"}, diary)
	assert.Equal(t, bareSave(t), written(t, w.World, save.WithMetadata(metadata)))
}
