package paint

import (
	"slices"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
)

// patchGap is how many items that have not changed are sent along, to save a call.
const patchGap = 64

// patched is a buffer that follows an array, by what has changed in that.
type patched[T comparable] struct {
	buffer device.Buffer
	room   int // the number of items that the buffer has
}

// send makes the buffer start with the items, of which there is at least one, and resets changes.
func (p *patched[T]) send(dev device.Device, items []T, changes *stage.Changes) {
	switch {
	case p.buffer == 0:
		p.buffer = dev.NewBuffer(device.Vertices)
		p.write(dev, items)
	case !changes.Few:
		p.write(dev, items)
	case len(items) > p.room: // With the array's own spare room, the next few fit too.
		p.write(dev, items[:cap(items)])
	default:
		p.patch(dev, items, changes.Indices)
	}
	changes.Reset()
}

func (p *patched[T]) write(dev device.Device, items []T) {
	dev.WriteBuffer(p.buffer, bytesOf(items))
	p.room = len(items)
}

func (p *patched[T]) patch(dev device.Device, items []T, changed []int32) {
	slices.Sort(changed)
	within, _ := slices.BinarySearch(changed, int32(len(items)))
	for changed = changed[:within]; len(changed) > 0; {
		n := 1
		for n < len(changed) && changed[n]-changed[n-1] <= patchGap {
			n++
		}
		dev.PatchBuffer(p.buffer, len(bytesOf(items[:changed[0]])), bytesOf(items[changed[0]:changed[n-1]+1]))
		changed = changed[n:]
	}
}

// gathered is a buffer of some of an array's items.
type gathered[T comparable] struct {
	patched[T]
	items   []T
	changes stage.Changes
}

// gather makes the buffer start with the items of from that have these indices.
func (g *gathered[T]) gather(dev device.Device, from []T, indices []int32) {
	g.items = g.items[:min(len(g.items), len(indices))]
	for to, i := range indices {
		switch {
		case to == len(g.items):
			g.items = append(g.items, from[i])
		case g.changes.Few && g.items[to] == from[i]:
			continue
		default:
			g.items[to] = from[i]
		}
		g.changes.Note(to, len(indices))
	}
	g.send(dev, g.items, &g.changes)
}
