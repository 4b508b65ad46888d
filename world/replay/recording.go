package replay

import (
	"fmt"
	"hash/crc32"

	"github.com/orrery-ecs/orrery/renderer"
)

// Recording is all that drove a world.
type Recording struct {
	// Seed and FixedStep are those of [world.WithSeed] and [world.WithFixedStep].
	Seed      uint64
	FixedStep float64
	// Width and Height are the size of the screen before the first frame, in points.
	Width, Height int
	// Frames are in the order played.
	Frames []Frame
}

// Frame is one call of [world.World.Update].
type Frame struct {
	// Dt is the argument of Update, before the time scale.
	Dt float64
	// Width and Height are the size of the screen once the input was in.
	Width, Height int
	// Events is the input, oldest first.
	Events []renderer.Event
}

const (
	magic   = "orrery-replay"
	version = 2 // the newest; a file has the oldest that can hold it
	// firstLine is what a file begins with until it needs version 2.
	firstLine = magic + " 1\n"
)

// checksum is the CRC-32 of the lines so far, as the recorder spells them. It takes the first
// to be firstLine in every version, so that a file stays whole while its version is raised.
type checksum uint32

func (c checksum) with(lines []byte) checksum {
	return checksum(crc32.Update(uint32(c), crc32.IEEETable, lines))
}

func (c checksum) String() string { return fmt.Sprintf("%08x", uint32(c)) }
