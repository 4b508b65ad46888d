package scenefile_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/scenefile"
)

type Pose struct {
	Position mgl64.Vec3
	Rotation mgl64.Quat
}

type Cell struct{ X, Y int }

type Stop struct {
	At   entity.ID
	Wait float32
}

// Links has a reference in each kind of place.
type Links struct {
	Stop
	Next   *Stop
	Route  []Stop
	Pair   [2]entity.ID
	Roles  map[string]entity.ID
	Threat map[entity.ID]float64
	Visits map[Stop][]entity.ID
}

// Things has a field of each kind.
type Things struct {
	On       bool
	Small    int8
	Big      int64
	Huge     uint64
	Ratio    float64
	Narrow   float32
	Label    string `json:"title"`
	UVScale  mgl64.Vec2
	Cell     Cell
	Grid     map[Cell]string
	Counts   map[int]int
	Items    []string
	Limit    *int
	Inner    *Health
	Color    renderer.Color
	Shape    renderer.Shape
	Keys     map[renderer.Key]bool
	When     time.Time
	Span     time.Duration
	Dice     rand.PCG
	Data     any
	More     *Things
	Cache    func() `orrery:"transient"`
	Hp, HP   int
	internal int
}

type (
	Score     int
	Inventory []string
	Handle    struct{ N int }
	Body      struct{ Size float64 }
)

// Box and Lamp are shorthands that both give a Pose.
type Box struct {
	Size     *float64
	Position mgl64.Vec3
	Owner    entity.ID
}

type Lamp struct{ Position mgl64.Vec3 }

var errFlat = errors.New("the size must be above 0")

func (b Box) expand() ([]any, error) {
	parts := []any{Body{1}, Pose{Position: b.Position}, entity.Tag("solid")}
	if b.Size != nil && *b.Size <= 0 {
		return nil, errFlat
	} else if b.Size != nil {
		parts[0] = Body{*b.Size}
	}
	if b.Owner != 0 {
		parts = append(parts, Follow{b.Owner})
	}
	return parts, nil
}

func defaultThings() Things {
	return Things{On: true, Ratio: 1, Items: []string{"map"}, Counts: map[int]int{1: 1}, Inner: &Health{1, 2}, Color: renderer.White}
}

func newWorld() *world.World {
	w := world.New()
	s := w.Store()
	check(errors.Join(
		entity.Register(s, "Health", Health{100, 100}, entity.FormerName("Life")),
		entity.Register(s, "Follow", Follow{}),
		entity.Register(s, "Pose", Pose{}),
		entity.Register(s, "Links", Links{Next: &Stop{Wait: 2}}),
		entity.Register(s, "Things", defaultThings()),
		entity.Register(s, "Score", Score(7)),
		entity.Register(s, "Inventory", Inventory{"torch"}),
		entity.Register(s, "Handle", Handle{}, entity.Transient()),
		entity.Register(s, "Body", Body{}),
		entity.Register(s, "Box", Box{}, entity.Shorthand(Box.expand)),
		entity.Register(s, "Lamp", Lamp{}, entity.Shorthand(func(l Lamp) ([]any, error) {
			return []any{Pose{Position: l.Position}}, nil
		})),
	))
	return w
}

func tryLoad(w *world.World, text string, opts ...scenefile.Option) (*scenefile.Result, error) {
	return scenefile.Load(w, strings.NewReader(text), append(opts, scenefile.WithFileName("a.json"))...)
}

func load(t require.TestingT, w *world.World, text string, opts ...scenefile.Option) *scenefile.Result {
	result, err := tryLoad(w, text, opts...)
	require.NoError(t, err)
	return result
}

// with returns a file of one entity, "E", whose components start at 2:1.
func with(components string) string {
	return `{"entities": {"E": {"components": {` + "\n" + components + `}}}}`
}

// loaded returns the T of an entity with those components.
func loaded[T any](t *testing.T, components string) T {
	t.Helper()
	return *entity.Get[T](load(t, newWorld(), with(components), scenefile.Strict()).Find("E"))
}

func dump(t require.TestingT, w *world.World) string {
	var b strings.Builder
	require.NoError(t, scenefile.Write(w, &b))
	return b.String()
}

// reload requires that w's dump loads with no warning and gives the same dump.
func reload(t require.TestingT, w *world.World) *world.World {
	text, again := dump(t, w), newWorld()
	load(t, again, text, scenefile.Strict())
	require.Equal(t, text, dump(t, again))
	return again
}

func messages(warnings []*scenefile.Error) (list []string) {
	for _, warning := range warnings {
		list = append(list, warning.Error())
	}
	return list
}
