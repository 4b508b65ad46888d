package main

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/examples/arena/internal/assets"
	"github.com/orrery-ecs/orrery/examples/arena/internal/autopilot"
	"github.com/orrery-ecs/orrery/examples/arena/internal/scenes"
	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/system/inspect"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
)

// timedArena is the game on the mock and without its history, where a frame is at its shortest.
type timedArena struct {
	*world.World
	mock  *mock.Renderer
	pilot *autopilot.Pilot
}

func newTimedArena(b *testing.B, plugins ...world.Plugin) timedArena {
	r := mock.New(mock.WithFS(assets.Files))
	w := world.New(world.WithRenderer(r), world.WithSeed(1))
	require.NoError(b, w.Use(plugins...))
	require.NoError(b, scenes.Start(w))
	return timedArena{w, r, autopilot.New(w)}
}

// play returns the time that so many frames spend in Update.
func (a timedArena) play(b *testing.B, frames int) (spent time.Duration) {
	for range frames {
		a.mock.Send(runner.Hold(a.Input(), a.pilot.Keys()...)...)
		start := time.Now()
		err := a.Update(1.0 / 60)
		spent += time.Since(start)
		require.NoError(b, err)
	}
	return spent
}

// close returns the checksum that the game ends with.
func (a timedArena) close(b *testing.B) uint64 {
	sum, err := rewind.Checksum(a.World)
	require.NoError(b, err)
	require.NoError(b, a.Close())
	return sum
}

// BenchmarkInspector plays the same minute with the inspector mounted and without, by turns of
// half a second, and reports the median ratio of the turns. The program in bench prints it.
func BenchmarkInspector(b *testing.B) {
	var ratios []float64
	for b.Loop() {
		pair := [...]timedArena{newTimedArena(b, inspect.Plugin(inspect.WithAddress(":0"), inspect.WithOutput(nil))), newTimedArena(b)}
		for turn := range 120 {
			var spent [2]time.Duration
			for _, i := range [...]int{turn % 2, 1 - turn%2} {
				spent[i] = pair[i].play(b, 30)
			}
			ratios = append(ratios, float64(spent[0])/float64(spent[1]))
		}
		require.Equal(b, pair[0].close(b), pair[1].close(b))
	}
	slices.Sort(ratios)
	b.ReportMetric(ratios[len(ratios)/2], "ratio")
}
