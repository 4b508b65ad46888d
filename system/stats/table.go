package stats

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
)

const (
	nameColumns = 24
	rowFormat   = "%-24s%8s%7s%7s%7s%7s%7s%7s"
	columns     = nameColumns + 8 + 6*7
)

// table writes a reading in at most room lines, or as few as it can. The meter may be nil.
func table(reading world.Stats, meter renderer.Meter, room int) []string {
	lines := []string{
		fmt.Sprintf("%.0f FPS   frame %.2f ms   dropped steps %d", reading.FPS, milliseconds(reading.FrameTime), reading.DroppedSteps),
		fmt.Sprintf("entities %d   sets %d   listeners %d", reading.Entities, reading.Sets, reading.Listeners),
		drawing(meter),
		fmt.Sprintf(rowFormat, "system, times in ms", "set", "before", "fixed", "update", "after", "render", "total"),
	}
	systems := reading.Systems
	if room -= len(lines); len(systems) > room {
		slices.SortStableFunc(systems, func(a, b world.SystemStats) int { return cmp.Compare(b.Total(), a.Total()) })
		systems = systems[:max(room-1, 0)]
	}
	for _, sys := range systems {
		lines = append(lines, row(sys))
	}
	if left := len(reading.Systems) - len(systems); left > 0 {
		lines = append(lines, fmt.Sprintf("and %d faster systems", left))
	}
	return lines
}

func drawing(meter renderer.Meter) string {
	if meter == nil {
		return ""
	}
	drawn := meter.DrawStats()
	return fmt.Sprintf("draw %.2f ms   calls %d   triangles %d", milliseconds(drawn.Time), drawn.Calls, drawn.Triangles)
}

func row(sys world.SystemStats) string {
	name, total := sys.Name, cell(sys.Total())
	if letters := []rune(name); len(letters) > nameColumns {
		name = string(letters[:nameColumns-1]) + "…"
	}
	if !sys.Enabled {
		total = "off"
	}
	return fmt.Sprintf(rowFormat, name, strconv.Itoa(sys.Entities),
		cell(sys.Time(world.BeforeUpdate)), cell(sys.Time(world.FixedUpdate)), cell(sys.Time(world.Update)),
		cell(sys.Time(world.AfterUpdate)), cell(sys.Time(world.Render)), total)
}

// cell leaves out times that would round to 0, so that the rest stand out.
func cell(d time.Duration) string {
	switch ms := milliseconds(d); {
	case ms < 0.005:
		return "·"
	case ms < 100:
		return fmt.Sprintf("%.2f", ms)
	default:
		return fmt.Sprintf("%.0f", ms)
	}
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
