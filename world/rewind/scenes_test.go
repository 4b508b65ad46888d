package rewind_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/testkit/seeded"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// level is a scene with a named boss, whom a system with kept state hurts. It fails to enter while *broken.
func level(name string, broken *bool) world.Scene {
	return world.Scene{
		Name: name,
		Enter: func(w *world.World) error {
			if *broken {
				return errors.New("its file is gone")
			}
			return w.Spawn(Health{100 + w.Rand().IntN(100)}).SetName(name + " boss")
		},
		Systems: func() []world.System {
			return []world.System{system.Func(name+" rules", func(s *system.Setup) error {
				var turns int
				s.On(world.Update, func(float64) {
					turns++
					entity.Get[Health](s.World().Find(name + " boss")).Points -= turns
				})
				return save.Keep(s.World(), name+" turns", &turns)
			})}
		},
	}
}

func newLevels(t *testing.T) (w *worldtest.World, caveIsBroken *bool) {
	t.Helper()
	w, caveIsBroken = worldtest.New(t), new(bool)
	menu := level("menu", new(bool))
	menu.Pauses = true
	require.NoError(t, w.AddScene(level("cave", caveIsBroken), level("tower", new(bool)), menu))
	require.NoError(t, w.SwitchScene("cave"))
	return w, caveIsBroken
}

func TestARestoreCrossesChangesOfScene(t *testing.T) {
	w, _ := newLevels(t)
	w.Step(3)
	boss, inCave := w.Find("cave boss"), take(t, w)
	w.Step(3)
	want := take(t, w)
	require.NoError(t, errors.Join(w.SwitchScene("tower"), w.PushScene("menu")))
	w.Step(2)
	inMenu := take(t, w)

	restore(t, w, inCave)
	assert.Equal(t, []string{"cave"}, w.SceneStack())
	assert.Equal(t, []string{"cave rules"}, w.SystemNames())
	assert.Equal(t, boss, w.Find("cave boss"))
	w.Step(3)
	assert.Empty(t, rewind.Diff(want, take(t, w)))

	restore(t, w, inMenu)
	assert.Empty(t, rewind.Diff(inMenu, take(t, w)))
	assert.True(t, w.Paused())
	require.NoError(t, w.PopScene())
	assert.Equal(t, 1, w.EntityCount(), "each scene owns its entities again")
}

func TestASceneThatFailsToEnterLeavesTheWorldAsItWas(t *testing.T) {
	w, broken := newLevels(t)
	inCave := take(t, w)
	require.NoError(t, w.SwitchScene("tower"))
	w.Step(3)
	before, boss := take(t, w), w.Find("tower boss")
	log := watchHealth(t, w, func() {})
	want := sum(t, w)

	*broken = true
	err := rewind.Restore(w.World, inCave)
	require.ErrorIs(t, err, rewind.ErrIncompatible)
	require.ErrorContains(t, err, "its file is gone")
	assert.Equal(t, want, sum(t, w))
	assert.Equal(t, before.Frame(), w.Frame())
	assert.True(t, boss.Alive())
	assert.Empty(t, *log)
}

func TestSystemsThatPlayAddsOrRemovesFollowTheSnapshot(t *testing.T) {
	w, g := newGame(t)
	bonus := &script{fn: func(*world.World) { g.place().Y++ }}
	eachFrame(t, w, func(w *world.World) {
		switch w.Frame() {
		case 2:
			assert.NoError(t, w.AddSystem(bonus, world.Named("bonus")))
		case 4:
			assert.NoError(t, w.Reconfigure(bonus, world.Priority(5)))
		case 6:
			w.RemoveSystem(bonus)
		}
	})
	h := historyOf(t, w, plenty)
	h.KeepChecksums()
	w.Step(8)
	want := sum(t, w)
	for _, frame := range []uint64{3, 1, 5, 3, 7, 4} {
		require.NoError(t, h.Seek(frame))
		assert.Equal(t, frame >= 2 && frame < 6, w.HasSystem("bonus"), "frame %d", frame)
		kept, err := h.Checksum(frame)
		require.NoError(t, err)
		assert.Equal(t, kept, sum(t, w), "frame %d", frame)
	}
	w.Step(4)
	assert.Equal(t, want, sum(t, w))

	tool := eachFrame(t, w, func(*world.World) {}, world.Named("tool"))
	require.NoError(t, h.Seek(1))
	assert.Same(t, tool, w.System("tool"), "one that was added from outside stays")
}

func TestASetUpSystemThatPlayRemovedGoesAndComesInBothDirections(t *testing.T) {
	w := worldtest.New(t)
	intro := eachFrame(t, w, func(*world.World) {}, world.Named("intro"))
	intro.fn = func(w *world.World) { w.RemoveSystem(intro) }
	before := take(t, w)
	w.Step(1)
	after := take(t, w)
	for _, s := range []*rewind.Snapshot{before, after, before, after, before} {
		restore(t, w, s)
		assert.Equal(t, s == before, w.HasSystem("intro"))
	}

	w.RemoveSystem(intro)
	restore(t, w, before)
	assert.False(t, w.HasSystem("intro"), "it was removed from outside")
}

func TestASetUpSystemThatPlayRestartsHasItsOldChecksum(t *testing.T) {
	w := worldtest.New(t)
	idle := eachFrame(t, w, func(*world.World) {}, world.Named("idle"))
	eachFrame(t, w, func(w *world.World) {
		w.RemoveSystem(idle)
		assert.NoError(t, w.AddSystem(idle, world.Named("idle")))
	})
	before, sumBefore := take(t, w), sum(t, w)
	w.Step(1)
	after, sumAfter := take(t, w), sum(t, w)
	for range 2 {
		restore(t, w, before)
		assert.Equal(t, sumBefore, sum(t, w))
		restore(t, w, after)
		assert.Equal(t, sumAfter, sum(t, w))
	}
}

func TestASystemThatComesBackGoesBeforeOneSetUpSince(t *testing.T) {
	w := worldtest.New(t)
	intro := eachFrame(t, w, nil, world.Named("intro"))
	intro.fn = func(w *world.World) { w.RemoveSystem(intro) }
	s := take(t, w)
	w.Step(1)
	eachFrame(t, w, func(*world.World) {}, world.Named("tool"))
	restore(t, w, s)
	assert.Equal(t, []string{"intro", "tool"}, w.SystemNames())
}

func TestAHistoryThatEndsWithASceneSurvivesLeavingIt(t *testing.T) {
	w, _ := newLevels(t)
	var h *rewind.History
	require.NoError(t, w.AddScene(world.Scene{Name: "duel", Enter: func(w *world.World) (err error) {
		h, err = rewind.NewHistory(w, plenty)
		return err
	}}))
	eachFrame(t, w, func(w *world.World) {
		if w.Frame() == 2 {
			assert.NoError(t, w.SwitchScene("duel"))
		} else if w.Frame() == 5 {
			assert.NoError(t, w.SwitchScene("cave"))
		}
	})
	w.Step(4)
	assert.Equal(t, [2]uint64{2, 4}, span(h))
	w.Step(2)
	assert.ErrorContains(t, h.Seek(3), "closed")
}

func TestRandomSeeksAndRollbacksAcrossScenesEndAsAStraightRun(t *testing.T) {
	const frames = 24
	start := func(seed uint64) *worldtest.World {
		w, _ := newLevels(t)
		for range seed {
			w.Rand().Uint64()
		}
		eachFrame(t, w, func(w *world.World) {
			switch roll := w.Rand().IntN(8); {
			case w.Scene() == "menu" && roll < 3:
				assert.NoError(t, w.PopScene())
			case w.Scene() == "menu":
			case roll < 2:
				assert.NoError(t, w.SwitchScene([]string{"cave", "tower"}[roll]))
			case roll == 2:
				assert.NoError(t, w.PushScene("menu"))
			default:
				w.Spawn(Position{X: float64(roll)})
			}
		}, world.Unpausable())
		return w
	}
	seeded.Check(t, func(rt *rapid.T) {
		seed := rapid.Uint64Range(0, 1000).Draw(rt, "seed")
		straight, w := start(seed), start(seed)
		sums := []uint64{sum(t, straight)}
		for range frames {
			straight.Step(1)
			sums = append(sums, sum(t, straight))
		}
		h := historyOf(t, w, plenty)
		for range 6 {
			w.Step(rapid.IntRange(0, min(8, frames-int(w.Frame()))).Draw(rt, "frames"))
			require.Equal(rt, sums[w.Frame()], sum(t, w))
			if to := rapid.Uint64Range(0, span(h)[1]).Draw(rt, "to"); rapid.Bool().Draw(rt, "seek") {
				require.NoError(rt, h.Seek(to))
			} else {
				require.NoError(rt, h.Rollback(to+1, nil))
			}
			require.Equal(rt, sums[w.Frame()], sum(t, w))
		}
	})
}
