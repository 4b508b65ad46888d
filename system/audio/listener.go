package audio

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/internal/fault"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// Listener is the component for the entity that distances are measured from, such as the hero of a
// third-person game. Without one that is the camera. Of several, the first in loop order counts.
type Listener struct {
	// OwnFacing has left and right be the entity's. By default they are the camera's, as on the screen.
	OwnFacing bool
}

// ears is where sounds are heard.
type ears struct{ place, right mgl64.Vec3 }

var errNowhere = errors.New("its place in the world is not finite; mend its Transform, or an ancestor's")

func finite(v mgl64.Vec3) bool { return v.LenSqr() <= math.MaxFloat64 }

func checkPlace(place mgl64.Vec3) error {
	if !finite(place) {
		return errNowhere
	}
	return nil
}

func findEars(w *world.World, listeners *entity.Set, faults *fault.Log) ears {
	camera := render.CameraPose(w)
	at := ears{camera.Position, camera.Right()}
	for e, listener := range entity.Each[Listener](listeners) {
		m := transform.WorldMatrix(e)
		if !faults.Note(e, checkPlace(m.Col(3).Vec3())) {
			continue
		}
		at.place = m.Col(3).Vec3()
		if right := m.Col(0).Vec3().Normalize(); listener.OwnFacing && finite(right) {
			at.right = right
		}
		break
	}
	return at
}

// hear returns how much of a source at a place reaches each ear.
func (at ears) hear(s *Source, place mgl64.Vec3) (left, right float64) {
	const (
		width = 0.9 // the far ear still hears a little
		head  = 1   // within this distance, a sound glides through the middle
	)
	to := place.Sub(at.place)
	distance, gain := to.Len(), 1.0
	side := width * to.Dot(at.right) / max(distance, head)
	if distance >= s.Range || math.IsNaN(side) {
		return 0, 0
	}
	if distance > s.Near {
		gain = (s.Range - distance) / (s.Range - s.Near)
		gain *= gain
	}
	return gain * math.Sqrt(1-side), gain * math.Sqrt(1+side)
}
