// Package autopilot plays the arena by choosing keys, as a person would.
//
//	pilot := autopilot.New(w)
//	keys := pilot.Keys() // before each frame
//
// It remembers nothing: its choice follows from the world's state and frame number.
package autopilot

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/examples/arena/internal/game"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
)

const (
	// menuFrames is how often Enter is pressed while there is no player.
	menuFrames = 60
	// A threat is minded within waryDistance, and dashed from within panicDistance.
	waryDistance  = 4.5
	panicDistance = 1.6
	// keyThreshold is the sine of 22.5°, which splits the circle into eight ways.
	keyThreshold = 0.38
)

// Pilot chooses keys for one world.
type Pilot struct {
	w                                           *world.World
	players, enemies, shots, obstacles, pickups *entity.Set
}

// New returns a pilot for w.
func New(w *world.World) *Pilot {
	return &Pilot{
		w:         w,
		players:   w.Track(game.With(game.Player{})),
		enemies:   w.Track(game.With(game.Enemy{})),
		shots:     w.Track(game.With(game.Shot{})),
		obstacles: w.Track(game.With(game.Obstacle{})),
		pickups:   w.Track(game.With(game.Pickup{})),
	}
}

// Keys returns the keys to hold in this frame.
func (p *Pilot) Keys() (keys []renderer.Key) {
	player := p.players.First()
	if !player.Alive() {
		if p.w.Frame()%menuFrames == menuFrames-1 {
			keys = append(keys, renderer.KeyEnter)
		}
		return keys
	}

	at := game.Position(player)
	way, _ := game.Toward(mgl64.Vec3{}, p.desire(at).Add(p.fear(at)))
	keys = append(keys, axisKey(way.X(), renderer.KeyA, renderer.KeyD)...)
	keys = append(keys, axisKey(way.Z(), renderer.KeyW, renderer.KeyS)...)
	if game.Nearest(p.enemies, at, panicDistance).Alive() {
		keys = append(keys, renderer.KeySpace)
	}
	return keys
}

// desire pulls toward the nearest pickup, or else round a lap of the middle.
func (p *Pilot) desire(at mgl64.Vec3) mgl64.Vec3 {
	goal := game.Around(math.Atan2(at.Z(), at.X())+0.7, 4.5)
	if pickup := game.Nearest(p.pickups, at, 8); pickup.Alive() {
		goal = game.Position(pickup)
	}
	direction, _ := game.Toward(at, goal)
	return direction
}

// fear pushes away from enemies, their shots, obstacles and the rim.
func (p *Pilot) fear(at mgl64.Vec3) (push mgl64.Vec3) {
	avoid := func(place mgl64.Vec3, reach float64) {
		away, distance := game.Toward(place, at)
		push = push.Add(away.Mul(3 * max(1-distance/reach, 0)))
	}
	for e := range p.enemies.All() {
		avoid(game.Position(e), waryDistance)
	}
	for e, shot := range entity.Each[game.Shot](p.shots) {
		if shot.Hostile {
			avoid(game.Position(e), waryDistance/2)
		}
	}
	for e, obstacle := range entity.Each[game.Obstacle](p.obstacles) {
		avoid(game.Position(e), obstacle.Radius+1.2)
	}
	outward, _ := game.Toward(mgl64.Vec3{}, at)
	avoid(outward.Mul(game.ArenaRadius), waryDistance)
	return push
}

func axisKey(amount float64, negative, positive renderer.Key) []renderer.Key {
	switch {
	case amount < -keyThreshold:
		return []renderer.Key{negative}
	case amount > keyThreshold:
		return []renderer.Key{positive}
	}
	return nil
}
