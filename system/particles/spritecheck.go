package particles

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/renderer"
)

// check says why s cannot be drawn, if its image has so many pixels.
func (s *Sprite) check(image mgl64.Vec2) error {
	f, r := &s.Flipbook, &s.Region
	frames := max(s.Columns, 1) * max(s.Rows, 1)
	switch {
	case s.Columns < 0 || s.Rows < 0 || s.Columns > spriteSide || s.Rows > spriteSide:
		return fmt.Errorf("its Columns and Rows are %d and %d; they must be from 0 to %d", s.Columns, s.Rows, spriteSide)
	case *f == Flipbook{} && (s.Frame < 0 || s.Frame >= frames):
		return fmt.Errorf("its Frame is %d, but its Columns and Rows give only frames 0 to %d", s.Frame, frames-1)
	case min(f.First, f.Last) < 0 || max(f.First, f.Last) >= frames:
		return fmt.Errorf("its Flipbook goes from %d to %d, but its Columns and Rows give only frames 0 to %d", f.First, f.Last, frames-1)
	case *r != renderer.Area{} && !(r.X >= 0 && r.Y >= 0 && r.Width > 0 && r.Height > 0 && r.X+r.Width <= image[0] && r.Y+r.Height <= image[1]):
		return fmt.Errorf("its Region %+v is empty, or not within its image of %g by %g pixels", *r, image[0], image[1])
	}
	color := float64(s.Color.R + s.Color.G + s.Color.B)
	if all := f.Rate + s.PixelsPerUnit + s.Size[0] + s.Size[1] + s.Pivot[0] + s.Pivot[1] + s.Played + s.Transparency + color; all*0 == 0 &&
		f.Rate >= 0 && s.PixelsPerUnit >= 0 && s.Size[0] >= 0 && s.Size[1] >= 0 {
		return nil
	}
	for _, field := range [...]struct {
		name   string
		value  float64
		signed bool
	}{
		{"Flipbook.Rate", f.Rate, false}, {"PixelsPerUnit", s.PixelsPerUnit, false}, {"Size", s.Size[0], false}, {"Size", s.Size[1], false},
		{"Pivot", s.Pivot[0] + s.Pivot[1], true}, {"Played", s.Played, true}, {"Transparency", s.Transparency, true}, {"Color", color, true},
	} {
		if field.value*0 != 0 {
			return fmt.Errorf("its %s holds a NaN or an infinity", field.name)
		} else if field.value < 0 && !field.signed {
			return fmt.Errorf("its %s is below 0", field.name)
		}
	}
	return nil
}

// spriteSide is the most pixels that an image has each way, and so the most frames.
const spriteSide = 8192
