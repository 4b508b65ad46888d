package inpage

import (
	"os"
	"strings"
	"syscall"
	"syscall/js"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/save"
)

func emptyStorage(t *testing.T) (items js.Value) {
	t.Helper()
	needPage(t)
	items = js.Global().Get("localStorage")
	items.Call("clear")
	return items
}

func names(slots *save.Slots) (list []string) {
	for _, slot := range must(slots.List()) {
		list = append(list, slot.Name)
	}
	return list
}

func TestSlotsAreListedAndDeletedByFolder(t *testing.T) {
	items, w := emptyStorage(t), world.New()
	outer, inner, sibling := must(save.OpenSlots("saves")), must(save.OpenSlots("saves/old")), must(save.OpenSlots("saves2"))
	require.NoError(t, outer.Save(w, "first"))
	require.NoError(t, outer.Save(w, "héros 二"))
	require.NoError(t, inner.Save(w, "inner"))

	assert.Equal(t, []string{"héros 二", "first"}, names(must(save.OpenSlots("./saves/"))))
	assert.Empty(t, names(sibling))
	assert.True(t, items.Call("getItem", "orrery:/saves/first.save").Truthy(), "players' saves lie under this key")
	require.NoError(t, outer.Load(w, "first"))
	require.NoError(t, outer.Delete("first"))
	require.ErrorIs(t, outer.Delete("first"), os.ErrNotExist)
	require.ErrorIs(t, outer.Load(w, "first"), os.ErrNotExist)
}

func TestSlotsThatAreDamagedAreListedWithTheirError(t *testing.T) {
	emptyStorage(t).Call("setItem", "orrery:/saves/bad.save", "not base64!")
	slots := must(save.OpenSlots("/saves"))
	list := must(slots.List())
	require.Len(t, list, 1)
	require.Error(t, list[0].Err)
	require.Error(t, slots.Load(world.New(), "bad"))
}

func TestSlotsInFullStorageKeepTheOldSave(t *testing.T) {
	items, w := emptyStorage(t), world.New()
	slots := must(save.OpenSlots("saves"))
	require.NoError(t, slots.Save(w, "quick"))
	js.Global().Call("eval", `for (let size = 1 << 22, i = 0; size > 0; i++)
		try { localStorage.setItem(i, "x".repeat(size)) } catch { size >>= 1 }`)
	t.Cleanup(func() { items.Call("clear") })

	err := slots.Save(w, "quick", save.WithMetadata(map[string]string{"level": strings.Repeat("x", 100)}))

	require.ErrorIs(t, err, syscall.ENOSPC)
	require.ErrorContains(t, err, "storage for this site is full")
	require.NoError(t, slots.Load(w, "quick"))
}
