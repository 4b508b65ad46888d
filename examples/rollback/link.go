package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"
)

// Network is how bad a [Link] is. A packet takes Delay, and up to Jitter more, so
// packets overtake each other. The share Loss never arrives.
type Network struct {
	Delay, Jitter time.Duration
	Loss          float64
}

func (n Network) check() error {
	switch {
	case n.Delay < 0 || n.Delay > time.Minute:
		return fmt.Errorf("-delay is %v, and must be from 0 to 1m", n.Delay)
	case n.Jitter < 0 || n.Jitter > time.Minute:
		return fmt.Errorf("-jitter is %v, and must be from 0 to 1m", n.Jitter)
	case !(n.Loss >= 0 && n.Loss <= 1):
		return fmt.Errorf("-loss is %v, and must be from 0 to 1", n.Loss)
	}
	return nil
}

// Link carries packets one way. It stands for a UDP socket. Its times are in seconds.
type Link struct {
	Network
	random *rand.Rand
	flying []flight
}

type flight struct {
	Packet
	sent, due float64
}

// Send puts a packet on its way, or loses it.
func (l *Link) Send(now float64, packet Packet) {
	if l.random.Float64() >= l.Loss {
		l.flying = append(l.flying, flight{packet, now, now + l.Delay.Seconds() + l.random.Float64()*l.Jitter.Seconds()})
	}
}

// Receive returns the packets that have arrived since the last call.
func (l *Link) Receive(now float64) (arrived []Packet) {
	l.flying = slices.DeleteFunc(l.flying, func(f flight) bool {
		if f.due <= now {
			arrived = append(arrived, f.Packet)
		}
		return f.due <= now
	})
	return arrived
}
