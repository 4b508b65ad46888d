package frozen

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestV2SaveBringsBackReconfiguredSystems(t *testing.T) {
	var turns []string
	setUp := func() *worldtest.World {
		var systems []world.System
		for _, name := range []string{"a", "b", "c", "d"} {
			systems = append(systems, system.Func(name, func(s *system.Setup) error {
				s.On(world.Update, func(float64) { turns = append(turns, name) })
				return nil
			}))
		}
		return worldtest.New(t, systems...)
	}
	file := frozenFile(t, "v2.systems.save", func() []byte {
		w := setUp()
		require.NoError(t, w.Reconfigure(w.System("b"), world.Priority(-1), world.Named("first"), world.Unpausable()))
		require.NoError(t, w.Reconfigure(w.System("d"), world.Before("c")))
		require.NoError(t, w.Reconfigure(w.System("a"), world.After("c"), world.AfterType[system.Base](), world.BeforeType[system.Base]()))
		w.Pause()
		return written(t, w.World)
	})
	w := setUp()

	require.NoError(t, save.Read(w.World, bytes.NewReader(file)))

	assert.Equal(t, file, written(t, w.World))
	assert.Equal(t, []string{"first", "d", "c", "a"}, w.SystemNames())
	w.Step(1)
	assert.Equal(t, []string{"b"}, turns)
}
