package entity

import (
	"reflect"

	"github.com/orrery-ecs/orrery/internal/store"
)

// Prefab is a template for an entity, and for any children of it. It stands among the
// components of World.Spawn, where those after it override its own:
//
//	var Orc = entity.NewPrefab(Health{Max: 30}, Position{}, entity.Tag("enemy"))
//
//	w.Spawn(Orc, Position{X: 5})
//	w.SpawnMany(1000, Orc, nil)
//
// Each entity gets its own copy of the slices and maps in a component; what a
// pointer points at is shared, unless it holds a [Ref]. A prefab never changes, so any
// number of worlds and goroutines may use it. It is always used through the pointer that
// [NewPrefab] returns.
type Prefab = store.Prefab

// NewPrefab returns a prefab of components, tags, children and other prefabs. Of two
// components of one type, the later counts. It panics if a [Ref] leads nowhere.
func NewPrefab(components ...any) *Prefab { return store.NewPrefab(components) }

// Child stands among the components of [NewPrefab], World.Spawn, [Entity.Add] or another
// Child, to give the entity a child that is made of these components. The whole tree
// comes as one change, so hooks see all of it.
//
//	var Tank = entity.NewPrefab(Hull{}, Aim{Gun: entity.Ref("turret/gun")},
//		entity.Child("turret", Position{Y: 1},
//			entity.Child("gun", Gun{Owner: entity.Ref(".")})))
//
// The label is for [Ref], and is not the entity's name. It may be "". A later Child with
// the label of an earlier one overrides that one's components, and makes no second child.
// It panics if the label is "." or has a "/", and on a [ChildOf].
func Child(label string, components ...any) *Prefab { return store.Child(label, components, true) }

// Ref returns an ID that stands for a member of a prefab, and in each copy becomes the ID of
// that copy's member. The path is "." for the prefab's own entity, or the labels down from
// it, as in "turret/gun". It starts at the [NewPrefab] that the component is written in,
// wherever that prefab is nested later. A World.Spawn or [Entity.Add] that makes
// children or pairs counts as a NewPrefab; anywhere else a Ref is the ID of no entity.
//
// It may lie at any depth of a component, but not behind a pointer in an unexported field.
func Ref(path string) ID { return ID(store.Ref(path)) }

// RelatedTo stands among components wherever a [Child] may, to make the entity the source of a
// pair, as [Relate] would. The target is a [Ref] or the ID of an entity; if that is dead, there
// is no pair. Each pair gets its own copy of v, which may hold Refs too.
func RelatedTo[R any](target ID, v R) *Prefab {
	return store.RelatedTo(uint64(target), reflect.ValueOf(&v).Elem())
}
