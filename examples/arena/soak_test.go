package main

import (
	"bytes"
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/examples/arena/internal/gamelog"
	"github.com/orrery-ecs/orrery/examples/arena/internal/rewinder"
	"github.com/orrery-ecs/orrery/examples/arena/internal/scenes"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world/save"
)

func liveHeap() uint64 {
	runtime.GC()
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return m.HeapAlloc
}

func TestSoakTwoHundredThousandFramesLeaveNothingBehind(t *testing.T) { soak(t, false) }

// A full history is most of the heap, and so would hide a small leak from the test above.
func TestSoakAHistoryStopsGrowing(t *testing.T) { soak(t, true) }

func soak(t *testing.T, rewinds bool) {
	if os.Getenv("ORRERY_SOAK") == "" {
		t.Skip("slow; make soak runs it")
	}
	const rounds, framesARound = 50, 4000
	goroutines := runtime.NumGoroutine()
	p := newPiloted(t, t.TempDir(), 1)
	require.NoError(t, p.Use(gamelog.Plugin(os.DevNull)))
	if rewinds {
		require.NoError(t, p.Use(rewinder.Plugin()))
	}
	slots, err := save.OpenSlots(t.TempDir())
	require.NoError(t, err)
	var heaps []uint64
	var counts []string

	for range rounds {
		for frame := range framesARound {
			switch {
			case frame%1000 == 500:
				require.NoError(t, slots.Autosave(p.World.World, "auto"))
			case frame%1000 == 700:
				require.NoError(t, slots.Load(p.World.World, "auto"))
			case frame%1000 == 650:
				require.NoError(t, p.SwitchScene(scenes.Title)) // so that the load has scenes to change
			case frame == 1200 || frame == 1260:
				p.step(renderer.KeyEscape)
				continue
			case rewinds && frame%1000 >= 660 && frame%1000 < 690: // out of the title screen, into the fight
				p.step(renderer.KeyZ)
				continue
			}
			p.step()
		}
		// Each round is measured in the same state: a fresh title screen.
		require.NoError(t, p.SwitchScene(scenes.Title))
		p.Step(10) // for the click of a menu to end
		stats := p.Stats()
		heaps = append(heaps, liveHeap())
		counts = append(counts, fmt.Sprint(stats.Entities, stats.Sets, stats.Listeners, len(stats.Systems), len(p.Mock.LiveHandles())))
	}
	require.NoError(t, p.Close())

	t.Logf("live heap in KiB after %d, %d and %d frames: %d, %d, %d",
		10*framesARound, 30*framesARound, rounds*framesARound, heaps[9]>>10, heaps[29]>>10, heaps[rounds-1]>>10)
	assert.Less(t, slices.Max(heaps[10:]), heaps[9]+heaps[9]/20, "the heap grows: %v", heaps)
	assert.Len(t, slices.Compact(counts), 1, "entities, sets, listeners, systems and handles")
	for start := time.Now(); runtime.NumGoroutine() > goroutines && time.Since(start) < 10*time.Second; {
		time.Sleep(time.Millisecond) // one that has done its work may not have exited yet
	}
	assert.LessOrEqual(t, runtime.NumGoroutine(), goroutines)
}

func TestFiftyWorldsRunAtOnceAsEachWouldAlone(t *testing.T) {
	const worlds, seeds = 50, 5
	play := func(t *testing.T, seed int) []byte {
		p := newPiloted(t, t.TempDir(), uint64(seed))
		p.playTo(150)
		require.NoError(t, save.Read(p.World.World, bytes.NewReader(p.saved())))
		p.playTo(200)
		require.Equal(t, scenes.Play, p.Scene())
		return p.saved()
	}
	var alone [seeds][]byte
	for seed := range alone {
		alone[seed] = play(t, seed)
	}

	var all sync.WaitGroup
	for i := range worlds {
		all.Go(func() {
			t.Run(fmt.Sprint(i), func(t *testing.T) { assert.True(t, bytes.Equal(alone[i%seeds], play(t, i%seeds))) })
		})
	}
	all.Wait()
}
