package paint

import (
	"time"

	"github.com/orrery-ecs/orrery/internal/gfx/device"
	"github.com/orrery-ecs/orrery/internal/gfx/stage"
	"github.com/orrery-ecs/orrery/renderer"
)

// tally is a device that counts what is drawn with it.
type tally struct {
	device.Device
	start time.Time
	stats renderer.DrawStats
}

// begin starts a frame.
func (t *tally) begin() { t.start, t.stats = time.Now(), renderer.DrawStats{} }

// Draw implements [device.Device].
func (t *tally) Draw(d *device.Draw) {
	t.stats.Calls++
	switch d.Topology {
	case device.Triangles:
		t.stats.Triangles += d.Count / 3 * d.Instances
	case device.TriangleStrip:
		t.stats.Triangles += (d.Count - 2) * d.Instances
	case device.Lines, device.Points:
	}
	t.Device.Draw(d)
}

// end ends a frame, and leaves its figures with the stage.
func (t *tally) end(scene *stage.Stage) {
	t.stats.Time = time.Since(t.start)
	scene.Painted = t.stats
}
