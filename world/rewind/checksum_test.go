package rewind_test

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestEachKindOfChangeShowsInChecksumAndDiff(t *testing.T) {
	topic := eventbus.NewTopic[int]("test.ping")
	for _, c := range []struct {
		component string
		change    func(w *worldtest.World, g *game)
		without   []rewind.Option
	}{
		{"rewind_test.Position", func(_ *worldtest.World, g *game) { g.place().Y++ }, []rewind.Option{rewind.Without[Position]()}},
		{"Camera", func(w *worldtest.World, g *game) { entity.Add(w.Entity(g.hero), Camera{}) }, []rewind.Option{rewind.Without[Camera]()}},
		{"rewind_test.Likes", func(w *worldtest.World, g *game) { entity.Relate(w.Entity(g.hero), w.Find("friend"), Likes{}) }, []rewind.Option{rewind.Without[Likes]()}},
		{"game", func(_ *worldtest.World, g *game) { g.state.Jumps++ }, []rewind.Option{rewind.WithoutKept("game")}},
		{"input", func(w *worldtest.World, _ *game) { w.Input().SetDeadZone(0.5) }, []rewind.Option{rewind.WithoutInput()}},
		{"", func(w *worldtest.World, g *game) { w.Entity(g.hero).AddTag("lucky") }, nil},
		{"clock", func(w *worldtest.World, _ *game) { w.Pause() }, nil},
		{"random source", func(w *worldtest.World, _ *game) { w.Rand().Uint64() }, nil},
		{"systems", func(w *worldtest.World, g *game) { w.SetSystemEnabled(g, false) }, nil},
		{"posted events", func(w *worldtest.World, _ *game) { topic.Post(w.Events(), 1) }, nil},
	} {
		t.Run(c.component, func(t *testing.T) {
			w, g := newGame(t)
			require.NoError(t, entity.Register(w.Store(), "Camera", Camera{}))
			require.NoError(t, w.Spawn().SetName("friend"))
			before, whole, partial := take(t, w), sum(t, w), sum(t, w, c.without...)
			c.change(w, g)

			assert.NotEqual(t, whole, sum(t, w))
			diff := rewind.Diff(before, take(t, w))
			require.NotEmpty(t, diff)
			for _, d := range diff {
				assert.Equal(t, c.component, d.Component)
			}
			if c.without != nil {
				assert.Equal(t, partial, sum(t, w, c.without...))
				assert.Empty(t, rewind.Diff(before, take(t, w), c.without...))
			}
		})
	}
}

func TestTwoPlayersAgreeOnAllButWhatIsLocal(t *testing.T) {
	type Spark struct{}
	local := []rewind.Option{rewind.WithoutEntities[Spark](), rewind.Without[float32](), rewind.WithoutInput()}
	player := func(sparks int, key renderer.Key) (*worldtest.World, *game) {
		w, g := newGame(t)
		w.Press(key)
		w.Step(5)
		for i := range sparks {
			w.Spawn(Spark{}, Position{X: float64(i + sparks)})
		}
		*entity.NewPrivate[float32](w.Store()).Ensure(w.Entity(g.hero)) = float32(sparks)
		return w, g
	}
	a, g := player(2, renderer.KeyQ)
	b, _ := player(5, renderer.KeyE)
	assert.NotEqual(t, sum(t, a), sum(t, b))
	assert.Equal(t, sum(t, a, local...), sum(t, b, local...))
	assert.Empty(t, rewind.Diff(take(t, a), take(t, b), local...))

	g.place().X = 0.5
	assert.NotEqual(t, sum(t, a, local...), sum(t, b, local...))
	assert.Equal(t, []string{fmt.Sprintf("entity %v, rewind_test.Position.X: 0.5 != 0", g.hero)}, lines(rewind.Diff(take(t, a), take(t, b), local...)))
}

func TestAChecksumIsTheSameInAnotherProcess(t *testing.T) {
	type Linked struct {
		Flag bool // and padding
		Next *Bag
	}
	w, _ := newGame(t)
	require.NoError(t, entity.Register(w.Store(), "Linked", Linked{}))
	count := map[string]int{}
	for i := range 100 {
		count[fmt.Sprint(i)] = i
	}
	w.Spawn(Bag{Count: count}, Linked{true, &Bag{Count: count}})
	w.Step(20)
	line := fmt.Sprintf("checksum %x\n", sum(t, w))
	if os.Getenv("REWIND_CHILD") != "" {
		fmt.Print(line)
		return
	}
	if runtime.GOARCH == "wasm" {
		t.Skip("it cannot start a process")
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), "REWIND_CHILD=1")
	out, err := child.Output()
	require.NoError(t, err)
	assert.Contains(t, string(out), line)
}

func TestDiffOfAnEmptySnapshotPanicsWithTheCause(t *testing.T) {
	s := take(t, worldtest.New(t))
	assert.PanicsWithValue(t, "rewind: Diff got a snapshot that holds nothing; one that a system takes is filled when the frame ends",
		func() { rewind.Diff(s, new(rewind.Snapshot)) })
}
