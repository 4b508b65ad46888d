package save_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world/save"
)

type preferences struct {
	Volume float64
	Name   string
}

func settingsSlots(t *testing.T) (slots *save.Slots, file string) {
	dir := tempDir(t)
	slots, err := save.OpenSlots(dir)
	require.NoError(t, err)
	return slots, filepath.Join(dir, "settings.json")
}

func TestSettingsLastUntilTheNextRunAndAreNoSlot(t *testing.T) {
	slots, file := settingsSlots(t)
	got := preferences{Volume: 1}
	require.NoError(t, slots.LoadSettings(&got))
	assert.Equal(t, preferences{Volume: 1}, got, "a first run keeps its defaults")

	require.NoError(t, slots.SaveSettings(preferences{Name: "Zoë"}))

	next, err := save.OpenSlots(filepath.Dir(file))
	require.NoError(t, err)
	require.NoError(t, next.LoadSettings(&got))
	assert.Equal(t, preferences{Name: "Zoë"}, got)
	listed, err := next.List()
	require.NoError(t, err)
	assert.Empty(t, listed)
}

func TestSettingsThatWereEditedByHandKeepTheDefaultsThatTheyLack(t *testing.T) {
	for text, name := range map[string]string{
		`{"name": "Ann", "gone": 1}`:           "Ann",
		"\xef\xbb\xbf{\"name\": \"Ann\"}\r\n":  "Ann",
		`{"volume": "loud", "name": "Ann"}`:    "Ann, with an error",
		"{// mine\n\"name\": \"Ann\",}":        "Ann",
		"\xff\xfe{\x00}\x00":                   "",
		`["Ann"]`:                              ", with an error",
		`{"name": "Ann"`:                       ", with an error",
		``:                                     ", with an error",
		strings.Repeat(" ", 1<<20) + `{"a":1}`: ", with an error",
	} {
		slots, file := settingsSlots(t)
		require.NoError(t, os.WriteFile(file, []byte(text), 0o600))
		got := preferences{Volume: 1}

		if err := slots.LoadSettings(&got); err != nil {
			assert.ErrorContains(t, err, file)
			got.Name += ", with an error"
		}

		assert.Equal(t, preferences{1, name}, got)
	}
}

func TestSettingsThatCannotBeWrittenLeaveTheOldOnes(t *testing.T) {
	slots, _ := settingsSlots(t)
	require.NoError(t, slots.SaveSettings(preferences{Volume: 0.5}))

	assert.ErrorContains(t, slots.SaveSettings(preferences{Volume: math.NaN()}), "NaN")
	assert.ErrorContains(t, slots.SaveSettings(preferences{Name: strings.Repeat("a", 1<<20)}), "1 MiB")

	var got preferences
	require.NoError(t, slots.LoadSettings(&got))
	assert.Equal(t, preferences{Volume: 0.5}, got)
}

type controls struct {
	Name   string
	Keys   map[string][]renderer.Key
	Volume float64
	Invert bool
	Size   int
}

func TestTheFirstSettingsFileKeepsOpening(t *testing.T) {
	slots, file := settingsSlots(t)
	kept, err := os.ReadFile("testdata/v1.settings.json")
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(file, kept, 0o600))

	var got controls
	require.NoError(t, slots.LoadSettings(&got))

	keys := map[string][]renderer.Key{"jump": {renderer.KeySpace, renderer.PadSouth}}
	assert.Equal(t, controls{Name: "Zoë", Keys: keys, Volume: 0.25, Invert: true, Size: 1280}, got)
}

func TestAMistakeInTheSettingsIsPlacedAndCostsOnlyItsField(t *testing.T) {
	slots, file := settingsSlots(t)
	require.NoError(t, os.WriteFile(file, []byte(`{
		"Keys": {"jump": ["Space Bar"]},
		"Size": "large",
		"Volume": 0.25
	}`), 0o600))
	got := controls{Keys: map[string][]renderer.Key{"jump": {renderer.KeyJ}}, Size: 640}

	err := slots.LoadSettings(&got)

	assert.ErrorContains(t, err, `line 2: "Keys": unknown Key "Space Bar"`)
	assert.ErrorContains(t, err, `line 3: "Size"`)
	assert.Equal(t, controls{Keys: map[string][]renderer.Key{"jump": {renderer.KeyJ}}, Size: 640, Volume: 0.25}, got)

	require.NoError(t, os.WriteFile(file, []byte("{\n\"Volume\": NaN}"), 0o600))
	assert.ErrorContains(t, slots.LoadSettings(&got), "line 2: NaN is not JSON")
}

func TestSettingsThatAreNoPointerPanicBeforeThereIsAFile(t *testing.T) {
	slots, _ := settingsSlots(t)
	assert.PanicsWithValue(t, "save: LoadSettings got a save_test.preferences; pass a pointer to the settings", func() {
		_ = slots.LoadSettings(preferences{})
	})
}
