package frozen

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/ui"
	"github.com/orrery-ecs/orrery/world/save"
)

// v2Kept is the kept state that the second release added to saves.
var v2Kept = []string{
	"physics2d.Exact", "physics3d.Step", "ui.Input",
	"render.Camera", "render.ClearColor", "render.Effects", "render.Environment", "render.Lights", "render.Rects", "render.Texts",
}

func harbourSave(t *testing.T) []byte {
	return frozenFile(t, "v2.harbour.save", func() []byte {
		h, _ := harbourInMidPlay(t)
		assert.Empty(t, alwaysZero(h.state()), "the save would not show that these come back")
		return written(t, h.World.World)
	})
}

func loadedHarbour(t *testing.T) *harbour {
	t.Helper()
	h := newHarbour(t)
	require.NoError(t, save.Read(h.World.World, bytes.NewReader(harbourSave(t))))
	return h
}

func (h *harbour) fromTheSaveOn(tolerance float64) (s story) {
	f := h.state()
	kept := listed(h.t, written(h.t, h.World.World), "Kept")
	for _, name := range v2Kept {
		require.Contains(h.t, slices.Collect(maps.Keys(kept)), name)
		f.set("kept "+name, keptValue(h.t, kept[name]))
	}
	for _, impulse := range f["kept physics2d.Exact"].(map[string]any)["Impulses"].([]any) {
		delete(impulse.(map[string]any), "Corners") // a hash, as wide as the processor's word
	}
	s.add("loaded", tolerance, f)
	h.playOn(&s)
	return s
}

// The facts come from this test, whose game is never loaded, and so owe nothing to the reader of saves.
func TestV2HarbourPlaysAsWhenItWasSaved(t *testing.T) {
	h, _ := harbourInMidPlay(t)
	h.Find("Kiln").Destroy() // these two are Unsaved
	h.Find("Stack").Destroy()
	h.fromTheSaveOn(simulated).check(t, "v2.harbour.want.json")
}

func TestV2SaveLoadsAndPlaysOn(t *testing.T) {
	loadedHarbour(t).fromTheSaveOn(exactly).check(t, "v2.harbour.want.json")
}

func TestV2SaveWasMadeInMidAction(t *testing.T) {
	h := loadedHarbour(t)
	hero, gate := h.Find("Hero"), h.Find("Gate")
	name := entity.Get[ui.TextField](ui.Find(h.World.World, "name"))

	assert.Equal(t, h.Find("Ferry").ID(), entity.Get[physics3d.Character](hero).Ground)
	assert.Positive(t, entity.Get[physics3d.SpringArm](h.Find("Eye")).Retracted)
	assert.InDelta(t, 0.5, entity.Get[audio.Source](h.Find("Horn")).Volume, 0.1, "on its way from 0.75 to 0.125")
	assert.Equal(t, "The Flying Dutchman of Zoë's Harb", name.Text)

	h.play(1) // which asks the window for text
	h.Mock.Type("!")
	h.play(230)

	assert.Equal(t, "The Flying Dutchman of Zoë's Har!b", name.Text)
	assert.False(t, h.Find("Horn").Alive(), "its fade has ended")
	var crossings []string
	for _, e := range h.heard {
		if e.Payload == (physics3d.Overlap{Sensor: gate.ID(), Other: hero.ID()}) {
			crossings = append(crossings, e.Topic)
		}
	}
	assert.Equal(t, []string{"physics3d.overlapEnded"}, crossings, "the overlap began before the save")
}

// listed returns the Tables or the Kept of a save, by name.
func listed(t *testing.T, file []byte, list string) map[string]map[string]any {
	const header, length, checksum = 12, 4, 4
	rest := file[header:]
	rest = rest[length+binary.LittleEndian.Uint32(rest)+checksum:]
	doc := (&section{t: t, Reader: bytes.NewReader(rest[length:])}).value().(map[string]any)
	byName := map[string]map[string]any{}
	items, _ := doc[list].([]any)
	for _, item := range items {
		fields := item.(map[string]any)
		byName[fields["Name"].(string)] = fields
	}
	return byName
}

func keptValue(t *testing.T, kept map[string]any) any {
	return (&section{t: t, Reader: bytes.NewReader(kept["Value"].([]byte))}).value()
}

// alwaysZero returns the fields of the second release's components that are zero on every entity.
func alwaysZero(f facts) (paths []string) {
	set := map[string]bool{}
	for label, value := range f {
		if name := label[strings.LastIndex(label, " ")+1:]; v2Components[name] != nil {
			noteSet(set, name, value)
		}
	}
	maps.DeleteFunc(set, func(_ string, isSet bool) bool { return isSet })
	return slices.Sorted(maps.Keys(set))
}

func noteSet(set map[string]bool, path string, value any) (isSet bool) {
	switch value := value.(type) {
	case map[string]any:
		isSet = len(value) == 0 // a marker
		for name, field := range value {
			// Pictures and geometry belong to the first release, and have fields of their own in Mesh.
			if name == "Picture" || name == "Geometry" {
				field = field != nil
			}
			isSet = noteSet(set, path+"."+name, field) || isSet
		}
	case []any:
		for _, item := range value {
			isSet = noteSet(set, path, item) || isSet
		}
	default:
		isSet = !slices.Contains([]any{nil, false, "", 0.0, json.Number("0")}, value)
	}
	set[path] = set[path] || isSet
	return isSet
}
