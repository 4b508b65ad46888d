package inspect_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/system/inspect"
	"github.com/orrery-ecs/orrery/system/inspect/internal/inspecttest"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/replay"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/save"
)

// Trail is written in place in every frame, so an answer that shared its memory would race.
type Trail struct {
	Steps  []float64
	Visits map[string]int
}

var stepped = eventbus.NewTopic[*Trail]("hero.stepped")

// newGame returns a world that moves, spawns, destroys, emits and draws random numbers in every frame.
func newGame(t *testing.T, plugins ...world.Plugin) *world.World {
	w := world.New(world.WithRenderer(mock.New(mock.WithSize(160, 90))), world.WithMaxFrameRate(1000))
	require.NoError(t, errors.Join(w.Use(append(plugins, render.Plugin())...), entity.Register(w.Store(), "Trail", Trail{})))
	hero := w.Spawn(transform.Transform{}, render.Mesh{}, Trail{Steps: make([]float64, 3), Visits: map[string]int{}}, entity.Tag("player"))
	require.NoError(t, hero.SetName("Hero"))
	inEachFrame(t, w, func() {
		trail := entity.Get[Trail](hero)
		trail.Steps[w.Frame()%3] = w.Rand().Float64()
		trail.Visits[fmt.Sprint(w.Frame()%3)]++
		entity.Get[transform.Transform](hero).Position[0] = trail.Steps[0] / 10
		stepped.Emit(w.Events(), trail)
		w.Find("Spark").Destroy()
		assert.NoError(t, w.Spawn(transform.Transform{}, entity.ChildOf(hero)).SetName("Spark"))
	})
	return w
}

// readings returns a path for each GET route that asks about the game of newGame.
func readings(c *inspecttest.Client) (paths []string) {
	queries := map[string]string{
		"/api/search": "?q=has:Trail", "/api/entities/Hero/field": "?path=Trail.Steps", "/api/tree": "?reveal=Spark",
		"/api/time/diff": "?a=2&b=3", "/api/picture/pick": "?x=0.5&y=0.5",
	}
	for _, pattern := range c.Server.Patterns() {
		if path, ok := strings.CutPrefix(pattern, "GET "); ok {
			path = strings.ReplaceAll(path, "{id}", "Hero")
			paths = append(paths, path+queries[path])
		}
	}
	return paths
}

// watchHero starts all that follows the frames: the history, and a watch.
func watchHero(t *testing.T, w *world.World, c *inspecttest.Client) {
	c.OK("GET", "/api/time", "", nil)
	c.OK("POST", "/api/watches", fmt.Sprintf(`{"entity":"%v","path":"Trail.Steps"}`, w.Find("Hero").ID()), nil)
}

func TestReadingLeavesNoTraceInChecksumsSavesOrRecordings(t *testing.T) {
	type trace struct {
		checksums       []uint64
		save, recording string
	}
	play := func(inspected bool) (got trace) {
		path := filepath.Join(t.TempDir(), "game.replay")
		w := newGame(t, replay.Record(path))
		var c *inspecttest.Client
		if inspected {
			c = inspecttest.Mount(t, w)
			watchHero(t, w, c)
		}
		for frame := range 10 {
			require.NoError(t, w.Update(dt))
			if inspected && frame >= 3 {
				for _, path := range readings(c) {
					c.OK("GET", path, "", nil)
				}
			}
			sum, err := rewind.Checksum(w)
			require.NoError(t, err)
			got.checksums = append(got.checksums, sum)
		}
		var saved bytes.Buffer
		require.NoError(t, errors.Join(save.Write(w, &saved), w.Close()))
		recording, err := os.ReadFile(path)
		require.NoError(t, err)
		got.save, got.recording = saved.String(), string(recording)
		return got
	}

	assert.Equal(t, play(false), play(true))
}

// The race detector gives this test its teeth.
func TestManyClientsAskARunningGameAtOnce(t *testing.T) {
	w := newGame(t)
	c := inspecttest.Mount(t, w, inspect.WithPatience())
	watchHero(t, w, c)
	require.NoError(t, errors.Join(w.Update(dt), w.Update(dt), w.Update(dt)))
	ctx, stop := context.WithCancel(t.Context())
	var clients sync.WaitGroup
	ask := func(method, path, body string) {
		clients.Go(func() {
			for range 10 {
				reply, err := c.Send(method, path, body)
				assert.NoError(t, err)
				assert.Equal(t, http.StatusOK, reply.Status, "%s: %s", path, reply.Error)
			}
		})
	}
	for _, path := range readings(c) {
		ask("GET", path, "")
	}
	ask("POST", "/api/entities/Hero/field", `{"path":"Trail.Steps[1]","value":2}`)
	ask("POST", "/api/entities", "")
	go func() { clients.Wait(); stop() }()

	assert.ErrorIs(t, w.Run(ctx), context.Canceled)

	assert.Equal(t, 12, w.EntityCount())
}

func TestEveryRouteNeedsTheSecretButThatForReconnecting(t *testing.T) {
	c := inspecttest.Mount(t, world.New())
	c.Secret = "WRONG"

	for _, pattern := range c.Server.Patterns() {
		if method, path, _ := strings.Cut(pattern, " "); pattern != "GET /api/reconnect" {
			assert.Equal(t, http.StatusUnauthorized, c.Do(method, path, "").Status, pattern)
		}
	}
}

func TestTheManualHasEveryRouteAndNoOther(t *testing.T) {
	manual, err := os.ReadFile("../../docs/inspector-api.md")
	require.NoError(t, err)
	var documented []string
	for _, match := range regexp.MustCompile("`((?:GET|POST|PUT|PATCH|DELETE) /api[^`? ]*)").FindAllStringSubmatch(string(manual), -1) {
		documented = append(documented, strings.ReplaceAll(match[1], "/ID", "/{id}"))
	}
	slices.Sort(documented)

	assert.ElementsMatch(t, inspecttest.Mount(t, world.New()).Server.Patterns(), slices.Compact(documented))
}
