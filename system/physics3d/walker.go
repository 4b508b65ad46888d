package physics3d

import (
	"cmp"
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/internal/fault"
	"github.com/orrery-ecs/orrery/system/physics3d/internal/solid"
	"github.com/orrery-ecs/orrery/system/physics3d/internal/walk"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// walker moves the characters of a Space.
type walker struct {
	space      *Space
	characters *entity.Set
	faults     *fault.Log
	legs       walk.Walker
	self       *part // of the character that is being moved

	// Scratch lists.
	order  []entity.Entity
	parts  []*part
	solids []solid.Solid
}

func mountCharacters(w *world.World, s *Space) error {
	k := &walker{space: s, faults: fault.NewLog(w)}
	k.legs.Gather, s.walk = k.gather, k.step
	k.characters = s.system.Watch(entity.Query{Required: entity.Types(Character{})}, k.equip, k.faults.Forget)
	return entity.Register(w.Store(), "physics3d.Character", Character{}, entity.Alias("Character"))
}

func (k *walker) equip(e entity.Entity) {
	if k.space.system.Cause() == entity.Loaded {
		return
	}
	if !entity.Has[transform.Transform](e) {
		e.Add(transform.Transform{})
	}
	if !entity.Has[transform.Interpolated](e) {
		e.Add(transform.Interpolated{})
	}
}

var (
	errNoCapsule   = errors.New("it needs a Collider whose Shape is Capsule or Sphere")
	errNoTransform = errors.New("it needs a Transform")
)

// step moves one character after the other, so each meets those before it in their new places.
func (k *walker) step(dt float64) {
	k.order = k.order[:0]
	for e := range k.characters.All() {
		k.order = append(k.order, e)
	}
	slices.SortFunc(k.order, func(a, b entity.Entity) int { return cmp.Compare(a.ID(), b.ID()) })
	for _, e := range k.order {
		c, t, p := entity.Get[Character](e), k.space.transforms.Get(e), k.space.partOf(e)
		err := c.check()
		if p == nil || p.collider.Shape != Capsule && p.collider.Shape != Sphere {
			err = errNoCapsule
		} else if t == nil {
			err = errNoTransform
		}
		if k.faults.Note(e, err) && p.placed {
			k.self = p
			k.move(c, t, dt)
		}
	}
	k.faults.Report("physics3d.character", "character")
}

func (k *walker) move(c *Character, t *transform.Transform, dt float64) {
	s, legs := k.space, &k.legs
	s.moved(k.self) // Its parent may be a character.
	if !k.self.placed {
		return
	}
	capsule, parent := k.capsule(), k.frameOf(k.self.parent)
	legs.Begin(capsule, max(cmp.Or(c.StepHeight, defaultStepHeight), 0), cmp.Or(c.MaxSlope, defaultMaxSlope), c.Velocity.Len()*dt)
	start := legs.At()

	// How far the game has moved it since the last step.
	displaced := parent.toWorld(c.Foothold.InParent).Sub(legs.Foot()).Len()
	under := s.world.Entity(c.Ground)
	bears, groundMoved := k.isInTheWay(s.partOf(under)), mgl64.Vec3{}
	if !(displaced <= capsule.Radius) {
		c.Carried = mgl64.Vec3{}
	} else if bears {
		ground := k.frameOf(under)
		move, angle := ride(&c.Foothold, &ground, &parent)
		if legs.Carry(move, uint64(c.Ground)); angle != 0 {
			t.RotateY(angle)
		}
		// A ground that leaps, as a loop does to its start, takes its rider along and does not throw it.
		carried, leapt := legs.At().Sub(start).Mul(1/dt), move.Sub(c.Foothold.GroundMoved).Len() > capsule.Radius
		if groundMoved = move; !leapt || carried.LenSqr() < c.Carried.LenSqr() {
			c.Carried = carried
		}
	}
	legs.Free()
	from := legs.At()
	ground := k.travel(c, bears && displaced < tiny, dt)
	if way := legs.At().Sub(from); way.Len() > capsule.Radius && !k.self.collider.Sensor {
		s.dashes = append(s.dashes, dash{k.self, capsule.Moved(from.Sub(start)), way})
	}

	c.Grounded, c.Ground, c.GroundNormal = ground.Found(), entity.ID(ground.Owner), ground.Normal
	if c.Grounded {
		beneath := k.frameOf(s.world.Entity(c.Ground))
		c.Foothold = footholdOn(&beneath, &parent, legs.Foot())
	} else {
		c.Foothold = footholdOn(nil, &parent, legs.Foot())
	}
	c.Foothold.GroundMoved = groundMoved
	t.Translate(parent.own(legs.At().Sub(start)))
	s.moved(k.self)
}

// isInTheWay reports whether a part, which may be nil, is solid to the character.
func (k *walker) isInTheWay(p *part) bool {
	return p != nil && p.placed && !p.collider.Sensor && k.self.collider.touches(&p.collider) &&
		k.space.passes(p, &Filter{Except: k.self.entity})
}

// travel moves the character by its velocity, and returns the ground that it ends on. One that clings
// regains a ground that it has been pushed or tilted off.
func (k *walker) travel(c *Character, clings bool, dt float64) walk.Ground {
	var gained mgl64.Vec3
	if !c.NoGravity {
		gained = k.space.Gravity().Mul(dt)
	}
	var ground walk.Ground
	if c.Velocity[1] <= 0 && gained[1] <= 0 {
		if ground = k.legs.Ground(); clings && !ground.Found() {
			ground = k.legs.Settle()
		}
	}
	var drift mgl64.Vec3
	switch {
	case ground.Found():
		c.Velocity[1], gained = 0, mgl64.Vec3{}
	case c.Grounded: // It has been carried in this step already.
		c.Velocity[1] += max(c.Carried[1], 0)
	default:
		drift = mgl64.Vec3{c.Carried[0], 0, c.Carried[2]}
	}
	from, walked := k.legs.At(), ground.Found()
	ground, bumped := k.legs.Move(c.Velocity.Add(gained.Mul(0.5)).Add(drift).Mul(dt), ground)
	c.Moved = k.legs.At().Sub(from).Mul(1 / dt).Sub(drift)
	if c.Velocity = c.Velocity.Add(gained); ground.Found() || bumped {
		c.Velocity[1] = 0
	} else if walked { // It has left the edge of something that may be rising.
		c.Velocity[1] = max(c.Carried[1], 0)
	}
	return ground
}

// capsule returns the character's shape or, under an uneven scale, an upright capsule of its height and greatest width.
func (k *walker) capsule() solid.Pill {
	if pill, ok := k.self.shape.Pill(); ok {
		return pill
	}
	b, own := k.self.shape.Bounds(), k.frameOf(k.self.entity)
	height := b.Max[1] - b.Min[1]
	diameter := min(k.self.collider.Diameter*max(own.axes.Col(0).Len(), own.axes.Col(2).Len()), height)
	pill, _ := upright(b.Min.Add(b.Max).Mul(0.5), diameter/2, height)
	return pill
}

// frameOf takes the zero Entity for the world.
func (k *walker) frameOf(e entity.Entity) frame {
	if e == (entity.Entity{}) {
		return frame{axes: mgl64.Ident3()}
	}
	return frameOf(k.space.poses.Matrix(e))
}

func (k *walker) gather(pieces []walk.Piece, within solid.Bounds) []walk.Piece {
	own := &k.self.collider
	k.parts = k.space.candidates(k.parts[:0], within, Filter{Mask: own.Mask, Except: k.self.entity})
	for _, p := range k.parts {
		if !own.touches(&p.collider) {
			continue
		}
		k.solids = p.shape.AppendPieces(k.solids[:0], within)
		owner, walks := uint64(p.entity.ID()), k.characters.Has(p.entity)
		for i := range k.solids {
			pieces = append(pieces, walk.Piece{Solid: k.solids[i], Bounds: k.solids[i].Bounds(), Owner: owner, Walks: walks})
		}
	}
	return pieces
}
