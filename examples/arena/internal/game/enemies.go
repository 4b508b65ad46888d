package game

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/system/tween"
	"github.com/orrery-ecs/orrery/world"
)

// EnemyKind names a kind of enemy.
type EnemyKind string

// The kinds of enemy.
const (
	// Drone is weak, and comes in swarms.
	Drone EnemyKind = "drone"
	// Dart is frail and fast.
	Dart EnemyKind = "dart"
	// Brute is slow, armoured, and hits hard.
	Brute EnemyKind = "brute"
	// Gunner keeps its distance and shoots.
	Gunner EnemyKind = "gunner"
)

var bestiary = map[EnemyKind]struct {
	color             renderer.Color
	stats, bar, model *entity.Prefab
}{
	Drone: {
		color: Pink,
		stats: entity.NewPrefab(
			Enemy{Kind: Drone, Speed: 3.6, Damage: 12, Points: 10},
			Body{Radius: 0.55}, Health{Current: 20, Max: 20},
		),
		bar: healthBar(Pink, 26, 32),
		model: entity.NewPrefab(
			part(transform.Transform{}, box(0.72, 0.72, 0.72, Neon(Pink)), tween.Spin(mgl64.Vec3{1, 1, 0.4}, 3)),
			glow(Pink, 3.4),
		),
	},
	Dart: {
		color: Yellow,
		stats: entity.NewPrefab(
			Enemy{Kind: Dart, Speed: 6.5, Damage: 9, Points: 15},
			Body{Radius: 0.45}, Health{Current: 10, Max: 10},
		),
		bar: healthBar(Yellow, 20, 28),
		model: entity.NewPrefab(
			spike(0, -0.1, 0.7, 1.3, Neon(Yellow)),
			part(transform.At(0, 0, 0.45), box(1, 0.1, 0.2, Neon(Orange))),
			glow(Yellow, 2.6),
		),
	},
	Brute: {
		color: Orange,
		stats: entity.NewPrefab(
			Enemy{Kind: Brute, Speed: 2.3, Damage: 30, Points: 50},
			Body{Radius: 1.05}, Health{Current: 60, Max: 60}, Armour{Value: 10},
		),
		bar: healthBar(Orange, 50, 50),
		model: entity.NewPrefab(
			part(transform.Transform{}, drum(2, 0.6, Neon(Orange))),
			part(transform.At(0, 0.4, 0), drum(1.3, 0.35, Neon(Steel)), tween.Spin(Up, 1.5)),
			part(transform.At(0, 0.6, 0), ball(0.6, Bright(Yellow))),
			spike(-0.5, -1.1, 0.4, 0.8, Neon(Ice)),
			spike(0.5, -1.1, 0.4, 0.8, Neon(Ice)),
			glow(Orange, 5.5),
		),
	},
	Gunner: {
		color: Violet,
		stats: entity.NewPrefab(
			Enemy{Kind: Gunner, Speed: 3, Standoff: 8, Damage: 10, Points: 30},
			Body{Radius: 0.7}, Health{Current: 30, Max: 30}, Armour{Value: 3},
			Weapon{Reload: world.Timer{Duration: 1.6}, Barrels: 3, Damage: 10, Speed: 7, Range: 13},
		),
		bar: healthBar(Violet, 34, 38),
		model: entity.NewPrefab(
			part(transform.Transform{}, ball(1, Neon(Violet))),
			part(transform.Transform{}.Rotated(mgl64.Vec3{1, 0, 0}, 0.45), ring(1.6, 0.1, Bright(Ice)), tween.Spin(Up, 4)),
			glow(Violet, 4.2),
		),
	},
}

// SpawnEnemy puts an enemy in the arena at once.
func SpawnEnemy(w *world.World, kind EnemyKind, at mgl64.Vec3) entity.Entity {
	beast := bestiary[kind]
	return w.Spawn(beast.stats, beast.model, beast.bar, Tint{Color: beast.color}, transform.Transform{Position: at}, transform.Interpolated{})
}

// SpawnPortal marks the deck where an enemy is about to arrive.
func SpawnPortal(w *world.World, portal Portal, at mgl64.Vec3) entity.Entity {
	color := bestiary[portal.Kind].color
	mark := part(transform.At(0, deckY+0.1, 0), ring(1.7, 0.08, Bright(color)))
	return w.Spawn(portal, mark, glow(color, 3.4), transform.Transform{Position: at}.Scaled(0), transform.Interpolated{})
}

// EnemyModel is how an enemy looks, without what makes it harmful.
func EnemyModel(kind EnemyKind) *entity.Prefab { return bestiary[kind].model }
