package system

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/eventbus"
	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/internal/core/scope"
	"github.com/orrery-ecs/orrery/world"
)

// Self is an aspect's way to its entity and the world. Listeners may keep it.
type Self struct {
	entity entity.Entity
	host   *host
}

// Entity returns the entity that the aspect is on.
func (s Self) Entity() entity.Entity { return s.entity }

// World returns the entity's world.
func (s Self) World() *world.World { return s.host.World() }

// Cause returns why OnStart or OnEnd is running.
func (s Self) Cause() entity.Cause { return s.host.Cause() }

// Events returns the world's bus. What is subscribed through it ends with this
// entity's aspect.
func (s Self) Events() *eventbus.Bus {
	h := s.host
	l, running := h.listening[s.entity]
	if l == nil {
		owner := h.bound().Scope.Child(h.bound().Scope.Name)
		l = &listeners{bridge.Of(h.World()).EventsFor(owner), owner}
		if running {
			h.listening[s.entity] = l
		} else {
			owner.Close()
		}
	}
	return l.bus
}

// listeners is what one entity's aspect has subscribed.
type listeners struct {
	bus   *eventbus.Bus
	owner *scope.Scope
}
