package runner

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/oto"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/world"
)

func TestOnlyAUserWhoPlaysInAWindowHearsSound(t *testing.T) {
	for _, c := range []struct {
		args []string
		want audio.Device
	}{
		{nil, oto.New()},
		{[]string{"-mute"}, muted{}},
		{[]string{"-frames", "5"}, muted{}},
		{[]string{"-renderer", "mock"}, muted{}},
	} {
		config, err := parse(Example{}, c.args, t.Output())
		require.NoError(t, err)
		w := world.New()
		require.NoError(t, provideSound(w, config))
		device, err := world.Service[audio.Device](w)
		require.NoError(t, err)
		assert.Equal(t, c.want, device, c.args)
	}
}
