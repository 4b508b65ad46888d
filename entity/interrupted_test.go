package entity_test

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

func TestAChangeWhoseHookNeverReturnsIsFinishedByTheNext(t *testing.T) {
	exits := map[string]func(){"Goexit": runtime.Goexit, "a handler that panics": func() { panic("hook") }}
	changes := map[string]func(entity.Entity){
		"Remove":  func(e entity.Entity) { entity.Remove[Health](e) },
		"Destroy": entity.Entity.Destroy,
	}
	for exitName, exit := range exits {
		for name, change := range changes {
			t.Run(name+" and "+exitName, func(t *testing.T) {
				w, heard := world.New(world.WithErrorHandler(func(err error) { panic(err) })), 0
				require.NoError(t, w.AddSystem(system.Func("quitter", func(s *system.Setup) error {
					s.Watch(with(Health{}), nil, func(entity.Entity) { exit() })
					s.Watch(with(Health{}), nil, func(entity.Entity) { heard++ })
					return nil
				})))
				e, done := w.Spawn(Position{}), make(chan any)
				entity.Add(e, Health{1})

				go func() {
					defer func() { done <- recover() }()
					change(e)
				}()
				<-done
				w.Spawn(Velocity{})

				assert.Equal(t, 1, heard)
				assert.Nil(t, entity.Get[Health](e))
				assert.Equal(t, e.Alive(), w.Entity(e.ID()) == e)
			})
		}
	}
}

type loosening struct {
	system.Base
	query entity.Query
}

func (s *loosening) Query() entity.Query { return s.query }

func TestALoopGivesTrueEntitiesAfterItsQueryStopsRequiringTheComponent(t *testing.T) {
	loops := map[string]func(*entity.Set, func(entity.Entity)){
		"Each": func(set *entity.Set, body func(entity.Entity)) {
			for e := range entity.Each[Health](set) {
				body(e)
			}
		},
		"EachOf": func(set *entity.Set, body func(entity.Entity)) {
			for e := range entity.EachOf[struct{ *Health }](set) {
				body(e)
			}
		},
	}
	for name, loop := range loops {
		t.Run(name, func(t *testing.T) {
			w, s := world.New(), &loosening{query: with(Position{}, Health{})}
			require.NoError(t, w.AddSystem(s))
			first, second := w.Spawn(Position{}, Health{}), w.Spawn(Position{}, Health{})

			var visited []entity.Entity
			loop(s.Entities(), func(e entity.Entity) {
				visited, s.query = append(visited, e), with(Position{})
				require.NoError(t, w.Reconfigure(s))
				entity.Remove[Health](second)
			})

			assert.Equal(t, []entity.Entity{first, second}, visited)
		})
	}
}
