package edit_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
)

// Reaper destroys what gets the tag "cursed" or loses it.
type Reaper struct {
	system.Base
	awake bool
}

func (*Reaper) Query() entity.Query { return entity.Query{Tags: []string{"cursed"}} }

func (s *Reaper) OnEntityAdded(e entity.Entity) {
	if s.awake {
		e.Destroy()
	}
}

func (s *Reaper) OnEntityRemoved(e entity.Entity) { s.OnEntityAdded(e) }

func TestAHookMayDestroyTheEntityInMidEdit(t *testing.T) {
	for name, c := range map[string]struct{ before, path, body string }{
		"untag":      {"", "entities/Hero", `{"removeTag": "cursed"}`},
		"deactivate": {"", "entities/Hero", `{"active": false}`},
		"clone":      {"", "entities/Hero/clone", ""},
		"revive":     {"entities/Hero/destroy", "undo", ""},
	} {
		t.Run(name, func(t *testing.T) {
			reaper := &Reaper{}
			g := start(t, reaper)
			g.Spawn(Health{}, entity.ChildOf(g.named("Hero", entity.Tag("cursed"))))
			if c.before != "" {
				g.post(c.before, "")
			}
			reaper.awake = true

			out := g.post(c.path, c.body)
			assert.Empty(t, out.ID, "there is nothing to select")
			assert.Contains(t, out.Notes, "the game has destroyed it in answer")
			back := "/api/undo"
			if c.path == "undo" {
				back = "/api/redo"
			}
			reply := g.Do("POST", back, "")
			require.Equal(t, http.StatusConflict, reply.Status)
			assert.Contains(t, reply.Error, "has been destroyed since")
			g.Step(1)
		})
	}
}
