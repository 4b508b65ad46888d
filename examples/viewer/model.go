package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/renderer/model"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

const modelKeys = "Drag: turn    Wheel: zoom    Space: pause    Tab: next animation    Up, Down: speed    Esc: quit"

// modelView is the system that shows one model, and lets the keys steer its animation.
type modelView struct {
	system.Base
	path  string
	first string // the animation to begin with
	// patient reads the file behind a loading screen. A run that must repeat does not.
	patient bool
	studio  studio

	loading *loadingScreen // nil once the model is there
	failure error

	subject, status entity.Entity
	animations      []model.Animation
	size            mgl64.Vec3 // in the rest pose, in the file's units
	meshes          int
}

func (v *modelView) open(w *world.World) error {
	if v.patient {
		v.loading = spawnLoadingScreen(w, v.path)
	} else if err := v.show(w); err != nil {
		return err
	}
	return w.AddSystem(v)
}

func (v *modelView) show(w *world.World) error {
	v.subject = w.Spawn(render.Model{
		Path: v.path, Loop: true, Speed: 1, PBR: true,
		Lights: v.studio.ownLights, LightShadows: v.studio.ownLights, LightExposure: v.studio.lightExposure,
	})
	shown, err := render.ModelOf(w, v.subject)
	if err != nil {
		return err
	}
	low, high := shown.Bounds()
	v.size, v.meshes, v.animations = high.Sub(low), len(slices.Collect(shown.Meshes())), shown.Model().Animations()

	if v.first == "" && len(v.animations) > 0 {
		v.first = v.animations[0].Name
	}
	if v.first != "" {
		animation, err := shown.Model().Animation(v.first)
		if err != nil {
			return err
		}
		if low, high, err = v.sweep(w, animation); err != nil {
			return err
		}
	}
	// At radius 1 about the origin, one camera suits a screw and a city.
	scale := 2 / cmp.Or(high.Sub(low).Len(), 2)
	entity.Add(v.subject, transform.At(low.Add(high).Mul(-scale/2).Elem()).Scaled(scale))
	v.model().Play(v.first)

	v.studio.spawn(w, (low.Y()-high.Y())*scale/2)
	v.status = spawnCaptions(w, v.path, modelKeys)
	return nil
}

func (v *modelView) model() *render.Model { return entity.Get[render.Model](v.subject) }

// sweep returns a box that holds the model all through an animation.
func (v *modelView) sweep(w *world.World, animation model.Animation) (low, high mgl64.Vec3, err error) {
	const steps = 16
	for step := range steps + 1 {
		v.model().Animation, v.model().Time = animation.Name, animation.Duration*float64(step)/steps
		shown, err := render.ModelOf(w, v.subject)
		if err != nil {
			return low, high, err
		}
		from, to := shown.Bounds()
		if step == 0 {
			low, high = from, to
		}
		for axis := range low {
			low[axis], high[axis] = min(low[axis], from[axis]), max(high[axis], to[axis])
		}
	}
	return low, high, nil
}

// spawnCaptions writes the file's name and the keys, and returns an empty text below the name.
func spawnCaptions(w *world.World, path, keys string) (status entity.Entity) {
	grey := renderer.Hex(0xd3daea)
	w.Spawn(render.Text{Text: filepath.Base(path), Size: 26, Shadow: true, Anchor: renderer.AtScreen(renderer.TopLeft, 24, 18)})
	w.Spawn(render.Text{Text: keys, Size: 15, Color: grey, Shadow: true, Anchor: renderer.AtScreen(renderer.BottomLeft, 24, -16)})
	return w.Spawn(render.Text{Size: 16, Color: grey, Shadow: true, Anchor: renderer.AtScreen(renderer.TopLeft, 24, 54)})
}

func (v *modelView) OnUpdate(float64) {
	m := v.model()
	switch in := v.Input(); {
	case in.JustPressed(renderer.KeyEscape):
		v.World().Quit()
	case v.loading != nil:
		v.await(v.World())
	case in.JustPressed(renderer.KeySpace):
		m.Paused = !m.Paused
	case in.JustPressed(renderer.KeyArrowUp):
		m.Speed = min(m.Speed*2, 8)
	case in.JustPressed(renderer.KeyArrowDown):
		m.Speed = max(m.Speed/2, 0.125)
	case in.JustPressed(renderer.KeyTab):
		if next := v.playing() + 1; next < len(v.animations) {
			m.Play(v.animations[next].Name)
		} else {
			m.Stop()
		}
	}
}

// await shows the model once it has been read, or quits.
func (v *modelView) await(w *world.World) {
	if !v.loading.update(w) {
		return
	}
	if v.failure = v.show(w); v.failure != nil {
		v.subject.Destroy()
		w.Quit()
	}
	v.loading.root.Destroy() // last, since it holds the file until the model does
	v.loading = nil
}

func (v *modelView) OnRender(float64) {
	if v.status.Alive() {
		v.studio.follow()
		entity.Get[render.Text](v.status).Text = v.describe()
	}
}

// playing returns the number of the animation, or -1 in the rest pose.
func (v *modelView) playing() int {
	return slices.IndexFunc(v.animations, func(a model.Animation) bool { return a.Name == v.model().Animation })
}

func (v *modelView) describe() string {
	m, i := v.model(), v.playing()
	if len(v.animations) == 0 {
		return "no animation"
	}
	if i < 0 {
		return "rest pose"
	}
	text := fmt.Sprintf("animation %q (%d of %d), %.2f of %.2f s, speed %g", m.Animation, i+1, len(v.animations), m.Time, v.animations[i].Duration, m.Speed)
	if m.Paused {
		text += ", paused"
	}
	return text
}

func (v *modelView) summary() []string {
	return []string{fmt.Sprint("meshes: ", v.meshes), fmt.Sprintf("size: %.4g by %.4g by %.4g", v.size[0], v.size[1], v.size[2]), v.describe()}
}
