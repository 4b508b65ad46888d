package runner

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/internal/gfx/direct"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

func TestTheRunnersWrappersKeepSkinsOnTheGraphicsCard(t *testing.T) {
	scene := stage.New()
	assert.Same(t, scene, direct.Stage(switchedOwn{RendererAdapter: scene}))
	assert.Nil(t, direct.Stage(switchedMock{Renderer: mock.New()}))
}
