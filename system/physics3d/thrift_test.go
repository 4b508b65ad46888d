package physics3d_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

func TestAForgottenStaticOrBatchIsAdvisedOnce(t *testing.T) {
	for name, c := range map[string]struct {
		static, moving, batched bool
		steps                   int
		want                    string
	}{
		"neither":        {steps: 62, want: "500 colliders that do not move"},
		"movers":         {steps: 62, moving: true, want: "put the queries into Space.Batch"},
		"static":         {steps: 62, static: true},
		"batched":        {steps: 62, batched: true},
		"only for a bit": {steps: 3},
	} {
		t.Run(name, func(t *testing.T) {
			l := newLab(t)
			var advice []string
			world.ErrorReported.On(l.Events(), func(e *world.Error) { advice = append(advice, e.Error()) })
			level := l.Spawn(transform.Transform{})
			if c.static {
				level.Add(transform.Static{})
			}
			for i := range 500 {
				l.Spawn(entity.ChildOf(level), transform.At(float64(i), 0, 0), cube)
			}
			ask := func() {
				for range 110 {
					l.below(-9, 0)
				}
			}
			for range c.steps {
				if c.moving {
					placeOf(level)[1]++
				}
				if c.batched {
					l.Batch(ask)
				} else {
					ask()
				}
				l.Step(1)
			}
			if c.want == "" {
				assert.Empty(t, advice)
				return
			}
			require.Len(t, advice, 1)
			assert.Contains(t, advice[0], c.want)
		})
	}
}
