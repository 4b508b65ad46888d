package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/world"
)

// Player is a bot until somebody presses one of its side's keys.
type Player struct {
	side  int
	human bool
	held  Buttons
}

// Buttons returns what the player holds, seeing the game as its own machine has it.
func (p *Player) Buttons(keyboard *world.Input, game *world.World) Buttons {
	var pressed Buttons
	for i, key := range keys[p.side] {
		pressed[i] = keyboard.Held(key) || keyboard.JustPressed(key)
	}
	const reactionFrames = 4
	switch p.human = p.human || pressed != (Buttons{}); {
	case p.human:
		p.held = pressed
	case game.Frame()%reactionFrames == 0:
		p.held = bot(game, p.side)
	}
	return p.held
}

// bot strikes a puck that is before it in its own half, and otherwise guards the goal.
func bot(game *world.World, side int) (held Buttons) {
	puck, mallet, end := disc(game, "puck"), disc(game, names[side]), ends[side]
	soon := puck.At.Add(puck.Velocity.Mul(0.1))
	target := mgl64.Vec2{0.3*soon.X() + 0.5*math.Sin(game.Elapsed()*(2+end/2)), end * (halfLength - 1)}
	if end*soon.Y() > 0 && end*soon.Y() < end*mallet.At.Y() {
		target = soon
	}
	for i, way := range ways {
		held[i] = target.Sub(mallet.At).Dot(way) > 0.4
	}
	return held
}
