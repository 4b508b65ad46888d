package main

import (
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
)

// The chart has a bar for each of the last ticks, as high as its rollback was long.
const chartTicks, barSpacing, barHeight = 90, 4.0, 30.0

var mist, green, red = renderer.Hex(0x93a9d6), renderer.Hex(0x4dffa0), renderer.Hex(0xff4d6a)

// HUD writes the score above each table, and below it how the netcode fares.
type HUD struct {
	system.Base
	match  *Match
	panels [2]panel
}

type panel struct {
	score, effort, verdict *render.Text
	bars                   [chartTicks]*render.Rect
}

func (s *HUD) OnInitialize() error {
	w := s.World()
	text := func(text string, size float64, color renderer.Color, at renderer.Anchor) *render.Text {
		return entity.Add(w.Spawn(), render.Text{Text: text, Size: size, Color: color, Font: renderer.FontBold, Anchor: at})
	}
	n := s.match.Network
	text(fmt.Sprintf("delay %v\njitter %v\nloss %.3g%%", n.Delay, n.Jitter, 100*n.Loss), 15, mist, pin(0, 1, renderer.Top, 0, 0))
	text(help, 13, mist, renderer.AtScreen(renderer.Bottom, 0, -10))
	for side := range s.panels {
		x, far, near := -tableX*ends[side], -halfLength-0.8, halfLength+0.9
		p := &s.panels[side]
		text(strings.ToUpper(names[side])+"'S MACHINE", 16, colors[side], pin(x, far, renderer.Bottom, 0, -52))
		p.score = text("", 40, ice, pin(x, far, renderer.Bottom, 0, -2))
		p.effort = text("", 15, mist, pin(x, near, renderer.Top, 0, barHeight+10))
		p.verdict = text("", 15, green, pin(x, near, renderer.Top, 0, barHeight+32))
		for i := range p.bars {
			at := pin(x, near, renderer.Bottom, barSpacing*float64(i-chartTicks/2), barHeight+4)
			p.bars[i] = entity.Add(w.Spawn(), render.Rect{Width: barSpacing - 1, Color: colors[side], Anchor: at})
		}
	}
	return nil
}

// pin is a place beside the tables, and then so many points to the right and down.
func pin(x, z float64, align renderer.Align, dx, dy float64) renderer.Anchor {
	return renderer.Anchor{Space: renderer.WorldSpace, Position: mgl64.Vec3{x, 0, z}, Align: align, Offset: mgl64.Vec2{dx, dy}}
}

func (s *HUD) OnUpdate(float64) {
	for side, peer := range s.match.peers {
		p := &s.panels[side]
		p.score.Text, p.effort.Text, p.verdict.Text, p.verdict.Color = score(peer.World), effort(peer), verdict(peer), green
		if peer.Desynced {
			p.verdict.Color = red
		}
		for i, bar := range p.bars {
			repeats := s.match.repeats[side][(s.match.ticks+1+i)%chartTicks]
			bar.Height = min(1+2.5*float64(repeats), barHeight)
		}
	}
}

func score(game *world.World) string {
	goals := func(side int) int { return entity.Get[Mallet](game.Find(names[side])).Goals }
	return fmt.Sprintf("%d : %d", goals(blue), goals(orange))
}

func effort(p *Peer) string {
	text := fmt.Sprintf("frame %d, %d rollbacks, %d frames played again", p.World.Frame(), p.Rollbacks, p.Repeats)
	if p.Waiting() {
		text += ", waiting"
	}
	return text
}

func verdict(p *Peer) string {
	switch {
	case p.Desynced:
		return fmt.Sprintf("DESYNC: the checksums of frame %d differ", p.Compared)
	case p.Compared == 0:
		return "no frame confirmed yet"
	}
	return fmt.Sprintf("both agree on frame %d: %016x", p.Compared, p.Checksum)
}
