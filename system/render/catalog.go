package render

import (
	"fmt"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/internal/advice/spelling"
	"github.com/orrery-ecs/orrery/renderer/model"
	"github.com/orrery-ecs/orrery/system/internal/fault"
	"github.com/orrery-ecs/orrery/world"
)

// catalog has the names in a model.
type catalog struct {
	model *model.Model
	clips spelling.Index[model.Animation]
	bones spelling.Index[int]
}

func newCatalog(m *model.Model) *catalog {
	c := &catalog{model: m}
	for _, animation := range m.Animations() {
		c.clips.Add(animation.Name, animation)
	}
	for i, name := range m.Nodes() {
		c.bones.Add(name, i)
	}
	return c
}

// catalog returns that of the model which is to show, or nil if there is none.
func (shown *shownModel) catalog() *catalog {
	file := shown.file
	if file == nil || file.model == nil {
		file = shown.good
	}
	if file == nil {
		return nil
	}
	if file.names == nil {
		file.names = newCatalog(file.model)
	}
	return file.names
}

// complaints reports each mistake once for an entity, however many it has at a time.
// One that stays costs no allocation.
type complaints struct {
	said *entity.Private[map[mistake]bool]
	*fault.Log
}

// mistake is a message, and the name that goes into it.
type mistake struct{ format, name string }

func newComplaints(w *world.World) complaints {
	return complaints{said: entity.NewPrivate[map[mistake]bool](w.Store()).Transient(), Log: fault.NewLog(w)}
}

// unless notes a mistake if ok is false, and returns ok. format has one %q, for the name.
func (c *complaints) unless(ok bool, e entity.Entity, format, name string) bool {
	if !ok && c.isNew(e, mistake{format, name}) {
		c.Add(e, fmt.Errorf(format, name))
	}
	return ok
}

func (c *complaints) isNew(e entity.Entity, m mistake) bool {
	said := c.said.Ensure(e)
	if (*said)[m] {
		return false
	}
	if *said == nil {
		*said = map[mistake]bool{}
	}
	(*said)[m] = true
	return true
}

// lookUp finds a clip or a bone, or notes that the model lacks it.
func lookUp[T comparable](c *complaints, e entity.Entity, in *spelling.Index[T], kind, name string) (T, bool) {
	found, ok := in.Exact(name)
	if !ok && c.isNew(e, mistake{kind, name}) {
		c.Add(e, fmt.Errorf("the model has no %s %s%s", kind, spelling.Quote(name), spelling.Hint(name, in)))
	}
	return found, ok
}
