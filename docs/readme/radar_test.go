package main

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/world/worldtest"
)

func TestACloakedShipLeavesTheRadar(t *testing.T) {
	w := worldtest.New(t, NewRadar())
	lost := worldtest.Collect(w, Lost)
	ship := w.Spawn(Position{3, 0, 0}, entity.Tag("ship"))

	w.Step(1)
	assert.Equal(t, 3.0, w.Mock.Meshes()[0].Position().X())

	ship.Add(Cloaked{})
	assert.Empty(t, w.Mock.Meshes())
	assert.Equal(t, []entity.ID{ship.ID()}, *lost)
}
