package serve

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWebAssemblySaysThatItCannotListen(t *testing.T) {
	_, _, err := listen(":0")

	assert.ErrorContains(t, err, "mount the inspector only in native builds")
}
