package render_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/render"
)

func TestHiddenPutsOutLightsAndHidesTextsAndRects(t *testing.T) {
	w := newWorld(t)
	parent := w.Spawn(render.Hidden{})
	w.Spawn(everything, entity.ChildOf(parent))
	gone := func() []bool {
		w.Step(1)
		return []bool{w.Mock.Lights()[0].Spec.Off, w.Mock.Texts()[0].Spec.Hidden, w.Mock.Rects()[0].Spec.Hidden}
	}

	assert.Equal(t, []bool{true, true, true}, gone())
	entity.Remove[render.Hidden](parent)
	assert.Equal(t, []bool{false, false, false}, gone())
}
