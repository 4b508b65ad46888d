package tree_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/inspect/internal/inspecttest"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world/rewind"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

type row struct {
	ID, Name, Label string
	Tags            []string
	Depth, Children int
	Open, Inactive  bool
}

type page struct {
	Total, Offset, Entities, Index int
	Opened                         []string
	Hint                           string
	Rows                           []row
}

func start(t *testing.T) (*worldtest.World, *inspecttest.Client) {
	t.Helper()
	w := worldtest.New(t)
	return w, inspecttest.Mount(t, w.World)
}

func named(t *testing.T, w *worldtest.World, name string, parts ...any) entity.Entity {
	t.Helper()
	e := w.Spawn(parts...)
	require.NoError(t, e.SetName(name))
	return e
}

func TestARowSaysWhatTheEntityIs(t *testing.T) {
	w, c := start(t)
	ship := named(t, w, "Ship", entity.Tag("player"))
	gun := w.Spawn(Health{}, transform.Transform{}, entity.ChildOf(ship))
	gun.SetActive(false)

	assert.Equal(t, []row{
		{ID: ship.ID().String(), Name: "Ship", Tags: []string{"player"}, Children: 1, Open: true},
		{ID: gun.ID().String(), Label: "Health", Depth: 1, Inactive: true},
	}, inspecttest.Get[page](c, "/api/tree?open=Ship,999v1").Rows)
	assert.Equal(t, gun.ID().String(), inspecttest.Get[page](c, "/api/tree?parent=Ship").Rows[0].ID)
}

func TestALabelIsWhatSetsAnEntityApart(t *testing.T) {
	type (
		Player struct{ Lives int }
		Enemy  struct{}
		Armour struct{}
	)
	w, c := start(t)
	w.Spawn(Armour{}, Player{}, Health{}, transform.Transform{})
	w.Track(entity.Query{Required: entity.Types(Player{}, Health{})})
	w.Spawn(Enemy{}, Health{})

	rows := inspecttest.Get[page](c, "/api/tree").Rows
	assert.Equal(t, []string{"Player", "Enemy"}, []string{rows[0].Label, rows[1].Label})
}

// flatten lists the rows the plain way.
func flatten(w *worldtest.World, open map[entity.Entity]bool) (rows []row) {
	var visit func(e entity.Entity, depth int)
	visit = func(e entity.Entity, depth int) {
		children := slices.Collect(e.Children())
		rows = append(rows, row{ID: e.ID().String(), Depth: depth, Children: len(children), Open: open[e]})
		for i := 0; open[e] && i < len(children); i++ {
			visit(children[i], depth+1)
		}
	}
	for e := range w.Entities() {
		if !e.Parent().Alive() {
			visit(e, 0)
		}
	}
	return rows
}

func TestEveryWindowOfAChangingTreeIsTrue(t *testing.T) {
	w, c := start(t)
	random := rand.New(rand.NewPCG(1, 2))
	var past *rewind.Snapshot
	for round := range 150 {
		for range random.IntN(8) + 1 {
			w.Spawn()
		}
		all := slices.Collect(w.Entities())
		pick := func() entity.Entity { return all[random.IntN(len(all))] }
		for range random.IntN(12) {
			_ = pick().SetParent(pick()) // it may be a cycle
		}
		switch round % 10 {
		case 2:
			past, _ = rewind.Take(w.World, past)
		case 4:
			_ = pick().SetParent(entity.Entity{})
		case 5:
			require.NoError(t, rewind.Restore(w.World, past))
		case 7:
			pick().Destroy()
		}
		all = slices.Collect(w.Entities())
		open, ids := map[entity.Entity]bool{}, []string{}
		for range min(len(all), 80) {
			e := pick()
			open[e], ids = true, append(ids, e.ID().String())
		}
		want := flatten(w, open)
		offset := random.IntN(len(want))
		url := fmt.Sprintf("/api/tree?open=%s&offset=%d&limit=20", strings.Join(ids, ","), offset)
		got := inspecttest.Get[page](c, url)
		require.Equal(t, len(want), got.Total)
		require.Equal(t, want[offset:min(len(want), offset+20)], got.Rows)

		sought := pick()
		got = inspecttest.Get[page](c, url+"&reveal="+sought.ID().String())
		var ancestors []string
		for above := sought.Parent(); above.Alive(); above = above.Parent() {
			open[above], ancestors = true, slices.Insert(ancestors, 0, above.ID().String())
		}
		want = flatten(w, open)
		require.Equal(t, ancestors, got.Opened)
		require.Equal(t, want[got.Offset:min(len(want), got.Offset+20)], got.Rows)
		require.Equal(t, sought.ID().String(), got.Rows[got.Index-got.Offset].ID)
	}
}

func TestTheFirstScreenIsNoLargerInALargeWorld(t *testing.T) {
	size := func(entities int) int {
		w, c := start(t)
		w.SpawnMany(entities, entity.NewPrefab(Health{}), nil)
		return len(c.Do("GET", "/api/tree", "").Body)
	}
	assert.InDelta(t, size(1000), size(100_000), 4, "only the two counts have more digits")
}

// The window is empty, and so is alike in both worlds. The least of several polls leaves out the
// server's pools of buffers, which miss at random under the race detector.
func TestPollingUnderChurnAllocatesNoMoreInALargeWorld(t *testing.T) {
	allocated := func(entities int) (least uint64) {
		w, c := start(t)
		level := named(t, w, "Level")
		w.SpawnMany(entities/2, entity.NewPrefab(Health{}, entity.ChildOf(level)), nil)
		w.SpawnMany(entities/2, entity.NewPrefab(Health{}), nil)
		least = math.MaxUint64
		for range 10 {
			w.Spawn(Health{}, entity.ChildOf(level)).Destroy()
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			c.OK("GET", "/api/tree?open=Level&limit=0", "", nil)
			c.OK("GET", "/api/entities/Level", "", nil)
			runtime.ReadMemStats(&after)
			least = min(least, after.TotalAlloc-before.TotalAlloc)
		}
		return least
	}
	const entities = 100_000
	assert.Less(t, allocated(entities), allocated(1000)+entities/2, "less than a byte for each child")
}

func TestABadWindowIsRefused(t *testing.T) {
	w, c := start(t)
	named(t, w, "Ship")
	named(t, w, "Rock")
	for query, status := range map[string]int{
		"limit=501": http.StatusBadRequest, "offset=-1": http.StatusBadRequest, "reveal=9v9": http.StatusNotFound,
		"parent=Shp": http.StatusNotFound, "reveal=Ship&parent=Rock": http.StatusBadRequest,
	} {
		reply := c.Do("GET", "/api/tree?"+query, "")
		assert.Equal(t, status, reply.Status, query)
		assert.True(t, strings.HasPrefix(query, reply.Field+"="), query)
	}
	assert.Empty(t, inspecttest.Get[page](c, "/api/tree?offset=50").Rows)
}
