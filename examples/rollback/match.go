package main

import (
	"math/rand/v2"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

// Match runs both machines and the network between them. The window's world only looks on.
type Match struct {
	system.Base
	Network Network

	seed    uint64
	games   [2]Hockey
	peers   [2]*Peer
	players [2]Player
	// links has the way out of each side.
	links [2]Link
	ticks int
	// repeats has how many frames each side played again in each of the last ticks, as a ring.
	repeats [2][chartTicks]uint64
}

func (m *Match) OnInitialize() error {
	w := m.World()
	m.seed = w.Rand().Uint64()
	for side := range m.peers {
		peer, err := NewPeer(side, m.seed, &m.games[side])
		if err != nil {
			return err
		}
		w.Cleanup(func() { m.check(peer.World.Close()) })
		m.peers[side], m.players[side] = peer, Player{side: side}
		m.links[side] = Link{Network: m.Network, random: rand.New(rand.NewPCG(m.seed, uint64(side)))}
	}
	return nil
}

func (m *Match) OnFixedUpdate(float64) {
	if m.World().Repeating() {
		return // A packet cannot be unsent, so what talks to a network sits a repeat out.
	}
	if m.Input().JustPressed(renderer.KeyX) {
		m.games[orange].wind = 0.5
	}
	m.ticks++
	for side, peer := range m.peers {
		before := peer.Repeats
		held := m.players[side].Buttons(m.Input(), peer.World)
		packet, err := peer.Tick(held, m.links[1-side].Receive(m.now()))
		if err != nil {
			m.check(err)
			return
		}
		m.links[side].Send(m.now(), packet)
		m.repeats[side][m.ticks%chartTicks] = peer.Repeats - before
	}
}

func (m *Match) now() float64 { return float64(m.ticks) * frameSeconds }

func (m *Match) check(err error) {
	if err != nil {
		m.Report(world.LevelFatal, "rollback.peer", "%w", err)
	}
}
