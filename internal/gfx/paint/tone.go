package paint

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/renderer"
)

// untoned returns the light that the shaders' toned turns into a colour, or as near to
// it as any does. It is for what must keep its colour, such as the background.
func untoned(c mgl32.Vec3, how renderer.ToneMapping) mgl32.Vec3 {
	const knee, room, brightest = 0.76, 0.24, 0.98
	if how == renderer.ToneClip {
		return c
	}
	// Bright light turns white, so the purer a colour, the dimmer it must be.
	most := max(c[0], c[1], c[2])
	for lowered := min(most, brightest); lowered > knee; lowered -= 0.01 {
		peak := room*room/(1-lowered) - room + knee
		kept, dimmed := 1/(1+0.15*(peak-lowered)), c.Mul(lowered/most)
		if white := (1 - kept) * lowered; white <= min(dimmed[0], dimmed[1], dimmed[2])+0.002 {
			for i := range c {
				c[i] = max(dimmed[i]-white, 0) / kept * peak / lowered
			}
			break
		}
	}
	least := min(c[0], c[1], c[2], 0.04)
	offset := float32(math.Sqrt(float64(least)/6.25)) - least
	return c.Add(mgl32.Vec3{offset, offset, offset})
}
