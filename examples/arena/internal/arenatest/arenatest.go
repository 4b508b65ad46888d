// Package arenatest makes worlds for the arena's unit tests.
//
//	w := arenatest.New(t, &rules.Movement{})
package arenatest

import (
	"testing"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/assets"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

// Config is a world on the mock with the arena's plugin and textures.
func Config(plugins ...world.Plugin) worldtest.Config {
	return worldtest.Config{
		Plugins: append(plugins, audio.Plugin(audio.WithDevice(nil)), game.Plugin()),
		Mock:    []mock.Option{mock.WithFS(assets.Files)},
	}
}

// New returns such a world, with only the given systems of the game.
func New(t testing.TB, systems ...world.System) *worldtest.World {
	t.Helper()
	return Config().New(t, systems...)
}

// Texts returns all that is written on the screen.
func Texts(w *worldtest.World) (texts []string) {
	for _, text := range w.Mock.Texts() {
		texts = append(texts, text.Spec.Text)
	}
	return texts
}

// Mixer returns the service that knows what was heard.
func Mixer(t testing.TB, w *worldtest.World) *audio.Mixer {
	t.Helper()
	mixer, err := world.Service[*audio.Mixer](w.World)
	if err != nil {
		t.Fatal(err)
	}
	return mixer
}

// All returns a copy of every T in the world.
func All[T any](w *worldtest.World) (all []T) {
	for e := range w.Entities() {
		if found := entity.Get[T](e); found != nil {
			all = append(all, *found)
		}
	}
	return all
}
