package physics2d_test

import (
	"testing"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/transform"
)

func TestACloneHasABodyAndCollidersOfItsOwn(t *testing.T) {
	l := newLab(t)
	l.floor()
	crate := l.at(0, 0.5, body{}, entity.Child("", transform.At(0, 0, 0), box))
	l.Step(10)

	twin := crate.Clone(transform.At(0, 3, 0))
	l.Step(120)
	near(t, vec{0, 1.5}, place(twin), 0.1)
	crate.Destroy()
	l.Step(120)

	near(t, vec{0, 0.5}, place(twin), 0.1)
}
