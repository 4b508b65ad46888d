package game

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/particles"
	"github.com/orrery-ecs/orrery/system/physics3d"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/system/tween"
	"github.com/orrery-ecs/orrery/world"
)

// quest is what happens as the hero comes to the key, the lock and the braziers.
func quest(s *system.Setup) error {
	w := s.World()
	physics3d.OverlapBegan.On(s.Events(), func(o physics3d.Overlap) {
		thing, hero := w.Entity(o.Sensor), w.Entity(o.Other)
		switch {
		case !entity.Has[Hero](hero):
		case entity.Has[Key](thing):
			takeKey(w, hero, thing)
		case entity.Has[Lock](thing):
			tryLock(w, hero, thing)
		case entity.Has[Brazier](thing):
			light(w, hero, entity.Get[Brazier](thing))
		}
	})
	return nil
}

func takeKey(w *world.World, hero, key entity.Entity) {
	entity.Get[Hero](hero).HasKey = true
	onBelt := render.Attachment{Bone: "hips", Offset: transform.At(0.26, -0.05, 0).Scaled(0.35)}
	w.Spawn(*entity.Get[render.Model](key), onBelt, entity.ChildOf(hero))

	sparks := particles.Sparks()
	sparks.Bursts, sparks.DestroyAtEnd = []particles.Burst{{Count: 80}}, true
	w.Spawn(sparks, transform.Transform{Position: transform.WorldPosition(key)})
	key.Destroy()
	audio.Play(w, audio.Sound("key.wav"))
	say(w, "The key to the keep!")
}

func tryLock(w *world.World, hero, lock entity.Entity) {
	if !entity.Get[Hero](hero).HasKey {
		audio.Play(w, audio.Sound("locked.wav"))
		say(w, "Locked. The key is out on the lake.")
		return
	}
	entity.Get[tween.Tween](w.Entity(entity.Get[Lock](lock).Door)).Paused = false
	lock.Destroy()
	audio.Play(w, audio.Sound("door.wav"))
}

func light(w *world.World, hero entity.Entity, brazier *Brazier) {
	flame := w.Entity(brazier.Flame)
	if flame.Active() {
		return
	}
	flame.SetActive(true)
	audio.Play(w, audio.Sound("ignite.wav"))
	if brazier.Beacon {
		check(w, w.PushScene(Won))
		return
	}
	entity.Get[Hero](hero).Home = transform.WorldPosition(hero)
	say(w, "You will come back to this fire.")
}

// say shows a line for a few seconds, in place of the last and over any menu.
func say(w *world.World, line string) {
	w.Find("Notice").Add(
		render.Text{Text: line, Size: 24, Color: cream, Font: renderer.FontBold, Shadow: true, Anchor: renderer.AtPercent(50, 12), Layer: math.MaxInt32},
		tween.FadeTo(0, 0.6, tween.Linear).Delayed(2.2).EvenPaused(),
	)
}

// celebrate stops everyone, since the rules rest under the scene that says so.
func celebrate(w *world.World) {
	for e, body := range entity.Each[physics3d.Character](w.Track(entity.Query{Required: entity.Types(physics3d.Character{})})) {
		body.Velocity = mgl64.Vec3{}
		entity.Get[render.Animator](e).Play("idle", 0.2)
	}
	hero := w.Find("Hero")
	hero.Add(tween.TurnTo(mgl64.QuatRotate(-2.3, up), 0.4, tween.InOutSine)) // to face the final view
	entity.Get[render.Animator](hero).Play("cheer", 0.2)
	entity.AddAll(w.Track(entity.Query{Tags: []string{"hud"}}), render.Hidden{})
	w.Find("Final view").SetActive(true)
	audio.Play(w, audio.Sound("win.wav"))
}

func check(w *world.World, err error) {
	if err != nil {
		w.Report(world.LevelError, "adventure", "%w", err)
	}
}
