package main

import (
	"errors"
	"fmt"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
)

func setUp(w *world.World) error {
	var score int
	Ended.On(w.Events(), func(final int) {
		score = final
		_ = w.PushScene("over") // fails only for an unknown name
	})
	over := world.Scene{Name: "over", Enter: func(w *world.World) error {
		w.Spawn(render.Rect{Width: 520, Height: 170, CornerRadius: 16, Color: renderer.Black, Transparency: 0.25, Anchor: middle})
		w.Spawn(render.Text{Text: fmt.Sprintf("Game over: %d points\nSpace plays again", score), Size: 40, Layer: 1, Anchor: middle})
		return w.AddSystem(&Restart{})
	}}
	return errors.Join(w.AddScene(world.Scene{Name: "play", Enter: play}, over), w.SwitchScene("play"))
}

var middle = renderer.AtScreen(renderer.Center, 0, 0)

func play(w *world.World) error {
	spawnStage(w)
	player := spawnPlayer(w)
	spawnDrones(w)
	for range 8 {
		spawnCoin(w)
	}
	return errors.Join(
		w.AddSystem(&Patrol{}),
		w.AddSystem(&Steering{Player: player}),
		w.AddSystem(&Collecting{Player: player}),
		w.AddSystem(&Round{Player: player, Seconds: 30}),
	)
}

// Restart begins a new round on Space.
type Restart struct{ system.Base }

func (s *Restart) OnUpdate(float64) {
	if s.Input().JustPressed(renderer.KeySpace) {
		_ = s.World().SwitchScene("play")
	}
}
