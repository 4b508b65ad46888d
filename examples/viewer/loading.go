package main

import (
	"math"
	"path/filepath"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
)

const barWidth = 320

// loadingScreen is on show while a model is read off the game's goroutine.
type loadingScreen struct {
	root, bar entity.Entity
	dots      [3]entity.Entity
}

func spawnLoadingScreen(w *world.World, path string) *loadingScreen {
	s := &loadingScreen{root: w.Spawn(render.Preload{Paths: []string{path}, PBR: true}, render.ClearColor{Color: backdrop})}
	part := func(component any) entity.Entity { return w.Spawn(entity.ChildOf(s.root), component) }
	at := func(x, y float64) renderer.Anchor { return renderer.AtScreen(renderer.Center, x, y) }
	part(render.Text{Text: filepath.Base(path), Size: 26, Anchor: at(0, -36)})
	part(render.Rect{Width: barWidth, Height: 6, CornerRadius: 3, Color: renderer.White, Transparency: 0.85, Anchor: at(0, 0)})
	s.bar = part(render.Rect{Height: 6, CornerRadius: 3, Color: renderer.Hex(0x5ad1ff), Layer: 1, Anchor: at(0, 0)})
	for i := range s.dots {
		s.dots[i] = part(render.Rect{Width: 8, Height: 8, CornerRadius: 4, Color: renderer.White, Anchor: at(float64(18*(i-1)), 32)})
	}
	return s
}

// update moves the screen on, and reports whether the model has been read or has failed.
func (s *loadingScreen) update(w *world.World) (done bool) {
	share, done := render.Preloaded(w, s.root)
	bar := entity.Get[render.Rect](s.bar)
	bar.Width = max(barWidth*share, bar.Height)
	bar.Anchor.Offset[0] = (bar.Width - barWidth) / 2
	for i, dot := range s.dots {
		entity.Get[render.Rect](dot).Transparency = 0.5 + 0.4*math.Sin(6*w.Elapsed()-float64(i))
	}
	return done
}
