package edit_test

import (
	"encoding/json"
	"fmt"
	"image/color"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/inspect/internal/field"
	"github.com/orrery-ecs/orrery/system/inspect/internal/inspecttest"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// Mood is an enum with only a String method, whose table is short.
type Mood int

func (m Mood) String() string { return [...]string{"calm", "angry"}[m] }

// Gold is a number with a String method.
type Gold int

func (g Gold) String() string { return fmt.Sprintf("%d gold", int(g)) }

type (
	Health struct{ Current, Max int }
	Homing struct{ Target entity.ID }
	Likes  struct{ Amount int }
	Aims   struct {
		entity.Exclusive
		Spread int
	}
	Bound struct{ entity.Dependent }
	Stop  struct {
		Name string
		Wait float64
	}
	Guarded struct {
		sync.Mutex
		N int
	}
	base struct{ Level int }

	// Kit has a field of each kind.
	Kit struct {
		base
		On       bool
		Lives    uint8
		Seed     int64
		Speed    float32
		Title    string `json:"caption"`
		At       mgl64.Vec3
		Cell     struct{ X, Y int }
		Turn     mgl64.Quat
		Tint     renderer.Color
		Ink      color.NRGBA
		Shape    renderer.Shape
		Mood     Mood
		Purse    Gold
		Delay    time.Duration
		Friend   entity.ID
		Handle   entity.Entity
		Stops    []Stop
		Bag      map[string]int
		Grudges  map[entity.ID]Stop
		Home     *Stop
		Limit    *float64
		Extra    any
		Material renderer.Material
		Done     func()
		Locked   *Guarded
		Cache    int `orrery:"transient"`
		secret   int
		inner    *Stop
	}
)

// game is a world with its inspector.
type game struct {
	*worldtest.World
	*inspecttest.Client
	t *testing.T
}

func start(t *testing.T, systems ...world.System) game {
	t.Helper()
	w := worldtest.New(t, systems...)
	return game{w, inspecttest.Mount(t, w.World), t}
}

func (g game) named(name string, parts ...any) entity.Entity {
	g.t.Helper()
	e := g.Spawn(parts...)
	require.NoError(g.t, e.SetName(name))
	return e
}

type outcome struct {
	ID, Did, Undo, Redo string
	Notes               []string
	Renamed             map[string]string
}

// post makes an edit that must succeed. The path is below /api/.
func (g game) post(path, body string) (out outcome) {
	g.t.Helper()
	g.OK(http.MethodPost, "/api/"+path, body, &out)
	return out
}

func setting(path, value string) string {
	quoted, _ := json.Marshal(path)
	return fmt.Sprintf(`{"path": %s, "value": %s}`, quoted, value)
}

func (g game) set(name, path, value string) {
	g.t.Helper()
	g.post("entities/"+name+"/field", setting(path, value))
}

// refusedUndo returns why the next undo does not apply.
func (g game) refusedUndo() string {
	g.t.Helper()
	reply := g.Do(http.MethodPost, "/api/undo", "")
	require.Equal(g.t, http.StatusConflict, reply.Status, string(reply.Body))
	return reply.Error
}

type details struct {
	ID, Name, Scene    string
	Active, Static     bool
	Tags               []string
	Children           int
	Ancestors          []field.Link
	Components         []field.Node
	Relations, Sources []struct {
		Relation       string
		Source, Target field.Link
		Node           field.Node
	}
}

func (g game) show(name string) details {
	g.t.Helper()
	return inspecttest.Get[details](g.Client, "/api/entities/"+name)
}

// fieldsOf returns the fields of an entity's first component, by name.
func (g game) fieldsOf(name string) map[string]field.Node {
	g.t.Helper()
	nodes := map[string]field.Node{}
	for _, n := range g.show(name).Components[0].Fields {
		nodes[n.Name] = n
	}
	return nodes
}
