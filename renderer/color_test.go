package renderer_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/renderer"
)

func TestAColourWithAMissingOrEndlessPartIsRefused(t *testing.T) {
	for _, text := range []string{"[1, null, 0]", "[1e39, 0, 0]"} {
		assert.ErrorContains(t, json.Unmarshal([]byte(text), new(renderer.Color)), "is not a colour", text)
	}
}
