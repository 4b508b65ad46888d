package main

import (
	"errors"
	"slices"

	"github.com/orrery-ecs/orrery/examples/internal/runner"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/rewind"
)

const (
	frameSeconds = 1.0 / 60
	// mostGuesses is how many frames a peer plays beyond the other's last input before it waits.
	mostGuesses = 30
	// historyBytes must hold twice mostGuesses frames: the other's checksum may be that old.
	historyBytes = 2 << 20
)

// Buttons says which of a side's keys are held in one frame.
type Buttons [4]bool

// Packet is what a peer sends in every frame. It repeats all that the other has not
// acknowledged, so no packet needs to arrive, or to arrive in order.
type Packet struct {
	// Inputs are the sender's, for the frames from First on.
	First  uint64
	Inputs []Buttons
	// Heard acknowledges the receiver's inputs up to that frame.
	Heard uint64
	// Checksum is of the frame Confirmed, the last that the sender has played with no guess.
	Confirmed, Checksum uint64
}

// Peer is one player's machine.
//
// A game for a real network adds three things. It checks the numbers in each packet, which
// this one trusts. It slows the machine that is ahead, which here stays ahead and has the
// longer rollbacks. And it plays its own keys a frame or two late, which shortens them all.
type Peer struct {
	World   *world.World
	history *rewind.History
	side    int

	// The real inputs of both players, by frame. Frame 0 is the start, with no key held.
	mine, theirs []Buttons
	// acknowledged is the last of mine that the other is known to have.
	acknowledged uint64

	// Rollbacks counts the wrong guesses, and Repeats the frames played again for them.
	Rollbacks, Repeats uint64
	// Compared is the last frame whose checksums were compared, and Checksum is this peer's.
	// Once they differ, Desynced is set and both stay as they are.
	Compared, Checksum uint64
	Desynced           bool
}

// NewPeer starts a game. Both peers need the same seed.
func NewPeer(side int, seed uint64, game world.System) (*Peer, error) {
	w := world.New(world.WithSeed(seed))
	if err := w.AddSystem(game); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	history, err := rewind.NewHistory(w, historyBytes)
	if err != nil {
		return nil, errors.Join(err, w.Close())
	}
	history.KeepChecksums()
	return &Peer{World: w, history: history, side: side, mine: []Buttons{{}}, theirs: []Buttons{{}}}, nil
}

// Tick takes in the packets that have arrived, plays a frame, and returns the packet to send.
func (p *Peer) Tick(held Buttons, arrived []Packet) (Packet, error) {
	if err := p.correct(arrived); err != nil {
		return Packet{}, err
	}
	if err := p.compare(arrived); err != nil {
		return Packet{}, err
	}
	if !p.Waiting() {
		p.mine = append(p.mine, held)
		if err := p.World.Simulate(frameSeconds, p.input(p.World.Frame()+1, nil)...); err != nil {
			return Packet{}, err
		}
	}
	return p.packet()
}

// Waiting reports whether the peer has guessed as far ahead as it may.
func (p *Peer) Waiting() bool { return p.World.Frame() >= p.heard()+mostGuesses }

// heard is the last frame for which the other's input is known.
func (p *Peer) heard() uint64 { return uint64(len(p.theirs) - 1) }

// input returns both players' keys for a frame. Where the other's are not known yet, it
// guesses that they have not changed.
func (p *Peer) input(frame uint64, _ []renderer.Event) []renderer.Event {
	mine, theirs := p.mine[frame], p.theirs[min(frame, p.heard())]
	return runner.Hold(p.World.Input(), append(mine.keys(p.side), theirs.keys(1-p.side)...)...)
}

// correct learns the other's inputs, and plays again from the first that was guessed wrong.
func (p *Peer) correct(arrived []Packet) error {
	known := p.heard()
	for _, packet := range arrived {
		p.acknowledged = max(p.acknowledged, packet.Heard)
		if old := p.heard() + 1 - packet.First; old < uint64(len(packet.Inputs)) {
			p.theirs = append(p.theirs, packet.Inputs[old:]...)
		}
	}
	guess, now := p.theirs[known], p.World.Frame()
	for frame := known + 1; frame <= min(p.heard(), now); frame++ {
		if p.theirs[frame] != guess {
			p.Rollbacks, p.Repeats = p.Rollbacks+1, p.Repeats+now-frame+1
			return p.history.Rollback(frame, p.input)
		}
	}
	return nil
}

// compare checks the other's checksums. A packet brings the inputs of the frame that it
// confirms, so by now that frame has no guess in it here either.
func (p *Peer) compare(arrived []Packet) (err error) {
	for _, packet := range arrived {
		if p.Desynced || packet.Confirmed <= p.Compared {
			continue
		}
		if p.Checksum, err = p.history.Checksum(packet.Confirmed); err != nil {
			return err
		}
		p.Compared, p.Desynced = packet.Confirmed, p.Checksum != packet.Checksum
	}
	return nil
}

func (p *Peer) packet() (packet Packet, err error) {
	packet = Packet{
		First: p.acknowledged + 1, Inputs: slices.Clone(p.mine[p.acknowledged+1:]),
		Heard: p.heard(), Confirmed: min(p.heard(), p.World.Frame()),
	}
	if packet.Confirmed > 0 {
		packet.Checksum, err = p.history.Checksum(packet.Confirmed)
	}
	return packet, err
}

func (b Buttons) keys(side int) (held []renderer.Key) {
	for i, down := range b {
		if down {
			held = append(held, keys[side][i])
		}
	}
	return held
}
