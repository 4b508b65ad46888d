package transform_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestAPersistentChildStaysWhereItIsWhenItsParentGoes(t *testing.T) {
	tilted := transform.At(100, 2, 3).Rotated(mgl64.Vec3{1, 2, 3}, 1)
	mirrored := tilted
	mirrored.Scale = mgl64.Vec3{2, -2, 2}
	for name, c := range map[string]struct{ boat, sailor []any }{
		"moved":               {[]any{transform.At(100, 0, 0)}, []any{transform.At(0, 1, 0)}},
		"turned and scaled":   {[]any{tilted.Scaled(3)}, []any{transform.At(0, 1, 0).Rotated(mgl64.Vec3{0, 1, 0}, 2).Scaled(0.5)}},
		"mirrored":            {[]any{mirrored}, []any{transform.At(0, 1, 0)}},
		"mirrored itself":     {[]any{tilted}, []any{mirrored}},
		"flat":                {[]any{tilted}, []any{transform.Transform{Scale: mgl64.Vec3{1, 0, 1}}}},
		"with no Transform":   {[]any{tilted}, nil},
		"beside a wrapper":    {[]any{tilted, struct{ *transform.Transform }{}, struct{ transform.Transform }{}}, []any{tilted}},
		"under one with none": {nil, []any{tilted}},
	} {
		w := worldtest.New(t)
		require.NoError(t, w.AddScene(world.Scene{Name: "sea"}))
		require.NoError(t, w.SwitchScene("sea"))
		deck := w.Spawn(entity.ChildOf(w.Spawn(c.boat...)))
		sailor := w.Spawn(append(c.sailor, world.Persistent{}, entity.ChildOf(deck))...)
		hat := w.Spawn(transform.At(1, 2, 3), entity.ChildOf(sailor))
		want := transform.WorldMatrix(hat)

		require.NoError(t, w.SwitchScene("sea"))

		require.False(t, deck.Alive() || sailor.Parent().Alive(), name)
		got := transform.WorldMatrix(hat)
		assert.InDeltaSlice(t, want[:], got[:], 1e-8, name)
		if name == "moved" {
			assert.Equal(t, transform.At(100, 1, 0), *entity.Get[transform.Transform](sailor))
		}
	}
}
