package main

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/examples/adventure/internal/game"
	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/inspect"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
)

func liveHeap() uint64 {
	runtime.GC()
	runtime.GC() // which empties the pools
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return m.HeapAlloc
}

// ask makes a request of the inspector, as its page does, while the game plays on to answer it.
func (p piloted) ask(t *testing.T, client *http.Client, method, route, body string) {
	address, secret, _ := strings.Cut(inspect.URL(p.World.World), "#")
	request, err := http.NewRequestWithContext(t.Context(), method, address+"api/"+route, strings.NewReader(body))
	require.NoError(t, err)
	request.Header.Set("Authorization", "Bearer "+secret)
	done := make(chan error, 1)
	go func() {
		reply, err := client.Do(request)
		if err == nil {
			text, _ := io.ReadAll(reply.Body)
			if err = reply.Body.Close(); reply.StatusCode != http.StatusOK {
				err = fmt.Errorf("%s: %s: %s", route, reply.Status, text)
			}
		}
		done <- err
	}()
	for len(done) == 0 {
		p.play(1)
		time.Sleep(time.Millisecond)
	}
	require.NoError(t, <-done)
}

func (p piloted) hold(key renderer.Key, frames int) {
	p.Mock.Send(runner.Hold(p.Input(), key)...)
	p.Step(frames)
	p.Release(key)
	p.Step(1)
}

// Each round is a whole game, with saves, loads, rewinds, a pause and the inspector's requests all along.
func TestSoakGamesUnderTheInspectorLeaveNothingBehind(t *testing.T) {
	if os.Getenv("ORRERY_SOAK") == "" {
		t.Skip("slow; make soak runs it")
	}
	const rounds, warm = 10, 3
	routes := []string{"time", "tree", "entities/Hero", "entities/Hero/systems", "search?q=has:Guard", "systems", "events", "memory"}
	goroutines, client := runtime.NumGoroutine(), &http.Client{Transport: &http.Transport{}}
	slots, err := save.OpenSlots(t.TempDir())
	require.NoError(t, err)
	p := newPiloted(t, slots, inspect.Plugin(inspect.WithAddress("127.0.0.1:0"), inspect.WithOutput(nil)))
	var heaps []uint64
	var counts []string
	frames, rewinds := 0, 0
	world.Rewound.On(p.Events(), func(uint64) { rewinds++ })
	p.WatchFrames(func(float64, []renderer.Event) { frames++ })

	for range rounds {
		p.ask(t, client, http.MethodPost, "time", `{"history": true}`)
		for turn := 0; p.Scene() != game.Won; turn++ {
			require.Less(t, turn, 400, "the autopilot is stuck: %v", summary(p.World.World))
			p.play(30)
			p.ask(t, client, http.MethodGet, routes[turn%len(routes)], "")
			if p.Scene() != game.Play {
				continue
			}
			switch turn % 16 {
			case 3:
				p.hold(renderer.KeyF5, 1)
			case 4:
				p.hold(renderer.KeyF9, 1)
			case 8:
				p.hold(renderer.KeyEscape, 5)
				p.hold(renderer.KeyEscape, 1)
				p.hold(renderer.KeyR, 4) // through the pause
			case 12:
				p.hold(renderer.KeyR, 20)
			}
		}
		// Each round is measured in the same state: a title screen with no history, whose size would hide a leak.
		p.ask(t, client, http.MethodPost, "time", `{"history": false}`)
		require.NoError(t, p.SwitchScene(game.Title))
		p.hold(renderer.KeyQ, 1)
		stats := p.Stats()
		heaps = append(heaps, liveHeap())
		counts = append(counts, fmt.Sprint(stats.Entities, stats.Sets, stats.Listeners, len(stats.Systems), len(p.Mock.LiveHandles())))
	}
	require.NoError(t, p.Close())
	client.CloseIdleConnections()

	t.Logf("%d frames, %d of them rewound; live heap in bytes after each game: %v", frames, rewinds, heaps)
	assert.Greater(t, rewinds, 20*rounds)
	assert.Less(t, slices.Max(heaps[warm:]), heaps[warm-1]+heaps[warm-1]/200, "the heap grows")
	assert.Len(t, slices.Compact(counts), 1, "entities, sets, listeners, systems and handles")
	for start := time.Now(); runtime.NumGoroutine() > goroutines && time.Since(start) < 10*time.Second; {
		time.Sleep(time.Millisecond) // one that has done its work may not have exited yet
	}
	assert.LessOrEqual(t, runtime.NumGoroutine(), goroutines)
}
