package game

import (
	"bytes"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/assets"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/scenefile"
)

// ArenaRadius is how far from the middle a fighter can go.
const ArenaRadius = 14.0

const deckY = -0.6

// Circle stands, in the level's file, for Count copies of one of its prefabs, which
// face the middle from all sides.
type Circle struct {
	Prefab    string
	Count     int
	Radius, Y float64
}

// SpawnLevel loads all that never moves: the lights, the deck, its pillars and the stars.
func SpawnLevel(w *world.World) error {
	level, err := load(w, "level.jsonc")
	if err != nil {
		return err
	}
	for _, e := range level.Entities {
		if circle := entity.Get[Circle](e); circle != nil {
			if err := circle.spawn(w, level.Prefabs); err != nil {
				return fmt.Errorf("level.jsonc: entity %q: %w", e.Name(), err)
			}
		}
		if e.HasTag("pillar") {
			if _, err := load(w, "pillar.jsonc", scenefile.WithParent(e), scenefile.WithPrefix(e.Name()+"/")); err != nil {
				return err
			}
		}
	}
	return nil
}

// load is strict, since in a file that ships with the game a warning is a typo.
func load(w *world.World, name string, opts ...scenefile.Option) (*scenefile.Result, error) {
	text, err := assets.Files.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return scenefile.Load(w, bytes.NewReader(text), append(opts, scenefile.WithFileName(name), scenefile.Strict())...)
}

func (c Circle) spawn(w *world.World, prefabs map[string]*entity.Prefab) error {
	prefab := prefabs[c.Prefab]
	if prefab == nil {
		return fmt.Errorf("its Circle names the unknown prefab %q", c.Prefab)
	}
	for i := range c.Count {
		place := transform.Transform{Position: Around(2*math.Pi*float64(i)/float64(c.Count), c.Radius)}.LookingAt(mgl64.Vec3{})
		place.Position[1] = c.Y
		w.Spawn(prefab, place)
	}
	return nil
}
