package promises

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

type (
	// Serial says which thing an entity is. Every entity has one.
	Serial struct{ N int }
	Plain  struct{ N int }
	Holder struct{ Items []int }
	Lookup struct{ Of map[int]int }
	Door   struct{ N int }
	// Bulky is large enough to be stored in blocks of 16.
	Bulky struct{ Ns [100]int64 }
	// Link points at another member of a prefab or a clone.
	Link struct{ To entity.ID }
)

// kind is a component type, with its value read as a number.
type kind struct {
	typ    entity.Type
	make   func(n int) any
	add    func(e entity.Entity, n int) bool
	remove func(e entity.Entity) bool
	get    func(w *world.World, e entity.Entity) (pointer any, agree bool)
	read   func(pointer any) int
	write  func(pointer any, n int) // in place
	track  func(set *entity.Set) changes

	addAll    func(set *entity.Set, n int)
	removeAll func(set *entity.Set)
}

func kindOf[T any](build func(int) T, read func(*T) int, write func(*T, int)) *kind {
	return &kind{
		typ:    entity.TypeOf[T](),
		make:   func(n int) any { return build(n) },
		add:    func(e entity.Entity, n int) bool { return entity.Add(e, build(n)) != nil },
		remove: entity.Remove[T],
		read:   func(p any) int { return read(p.(*T)) },
		write:  func(p any, n int) { write(p.(*T), n) },
		track:  func(set *entity.Set) changes { return changesOf[T]{entity.TrackChanges[T](set), read} },

		addAll:    func(set *entity.Set, n int) { entity.AddAll(set, build(n)) },
		removeAll: entity.RemoveAll[T],

		get: func(w *world.World, e entity.Entity) (any, bool) {
			p := entity.Get[T](e)
			agree := p == entity.ColumnOf[T](w.Store()).Get(e) && entity.Has[T](e) == (p != nil)
			if p == nil {
				return nil, agree
			}
			return p, agree
		},
	}
}

var (
	plain  = kindOf(func(n int) Plain { return Plain{n} }, func(c *Plain) int { return c.N }, func(c *Plain, n int) { c.N = n })
	door   = kindOf(func(n int) Door { return Door{n} }, func(c *Door) int { return c.N }, func(c *Door, n int) { c.N = n })
	lookup = kindOf(func(n int) Lookup { return Lookup{map[int]int{0: n}} }, func(c *Lookup) int { return c.Of[0] },
		func(c *Lookup, n int) { c.Of[0] = n })
	holder = kindOf(func(n int) Holder { return Holder{[]int{n}} }, func(c *Holder) int { return append(c.Items, -1)[0] },
		func(c *Holder, n int) { c.Items[0] = n })
	bulky = kindOf(func(n int) (c Bulky) { c.write(n); return c }, (*Bulky).read, (*Bulky).write)
	// persistent is also the component of size zero.
	persistent = kindOf(func(int) world.Persistent { return world.Persistent{} }, func(*world.Persistent) int { return 0 },
		func(*world.Persistent, int) {})

	// constant is for tracking a set that requires nothing else. It never changes.
	constant = kindOf(func(n int) Serial { return Serial{n} }, func(*Serial) int { return 0 }, nil)

	kinds = []*kind{plain, holder, lookup, door, bulky, persistent}
	tags  = []string{"red", "blue"}
	names = []string{"", "Ann", "Bob"}
)

// write puts n at both ends, so that read notices a neighbour that overlaps.
func (c *Bulky) write(n int) { c.Ns[0], c.Ns[len(c.Ns)-1] = int64(n), int64(n) }
func (c *Bulky) read() int   { return int(2*c.Ns[0] - c.Ns[len(c.Ns)-1]) }

// doorman is the service through which the aspect Door reaches its actor.
type doorman struct{ *actor }

func doorActor(self system.Self) *actor {
	man, _ := world.Service[*doorman](self.World())
	return man.actor
}

func (*Door) OnStart(self system.Self) { doorActor(self).hear(self.Entity(), self.Cause(), true) }
func (*Door) OnEnd(self system.Self)   { doorActor(self).hear(self.Entity(), self.Cause(), false) }
