package measure

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/internal/gfx/glyph"
	"github.com/orrery-ecs/orrery/renderer"
)

// Caret returns the place of a caret before the byte of the text at offset: an area with no
// width, as high as a line. An offset within a character counts as its start, and one beyond
// the text as its nearer end. Where a line wraps, the caret is on the second line.
func (r *Ruler) Caret(spec renderer.TextSpec, offset int) renderer.Area {
	l := r.set(&spec)
	row := 0
	for row+1 < len(l.Lines) && l.Lines[row+1].Start <= offset {
		row++
	}
	line := &l.Lines[row]
	offset, x := min(max(offset, 0), line.End), line.Left
	for _, cell := range l.Cells(line) {
		if cell.Start <= offset && offset < cell.End {
			x += leading(&cell)
		} else if cell.End == offset && offset == line.End {
			x += trailing(&cell)
		}
	}
	if l.WrapWidth > 0 { // Spaces may hang beyond the box.
		x = min(max(x, 0), max(l.Width, l.WrapWidth))
	}
	return renderer.Area{X: x, Y: float64(row) * l.Pitch, Height: l.Pitch}
}

// leading returns the side at which a character starts, and trailing the other.
func leading(c *glyph.Cell) float64 {
	if c.RightToLeft {
		return c.X + c.Width
	}
	return c.X
}

func trailing(c *glyph.Cell) float64 {
	if c.RightToLeft {
		return c.X
	}
	return c.X + c.Width
}

// Offset returns the offset whose [Ruler.Caret] is nearest to a point, on the line that is nearest.
func (r *Ruler) Offset(spec renderer.TextSpec, point mgl64.Vec2) int {
	l := r.set(&spec)
	row := 0
	for row+1 < len(l.Lines) && float64(row+1)*l.Pitch <= point.Y() {
		row++
	}
	line := &l.Lines[row]
	x := min(max(point.X(), -l.Width-l.WrapWidth), 2*l.Width+l.WrapWidth) - line.Left
	best, least := line.Start, math.Inf(1)
	consider := func(offset int, at float64) {
		if distance := math.Abs(at - x); distance < least {
			best, least = offset, distance
		}
	}
	for _, cell := range l.Cells(line) {
		consider(cell.Start, leading(&cell))
		if cell.End == line.End && !line.Wrapped {
			consider(cell.End, trailing(&cell))
		}
	}
	return best
}

// Next returns the offset after the character at offset, with all its accents, or the length of the text.
func (r *Ruler) Next(spec renderer.TextSpec, offset int) int {
	_, next := around(r.set(&spec), offset)
	return min(next, len(spec.Text))
}

// Previous returns the offset at which the character before offset starts, or 0.
func (r *Ruler) Previous(spec renderer.TextSpec, offset int) int {
	previous, _ := around(r.set(&spec), offset)
	return previous
}

// around returns the nearest offsets on each side of one at which a caret may stand.
func around(l *glyph.Layout, offset int) (previous, next int) {
	next = math.MaxInt
	consider := func(stop int) {
		if stop < offset {
			previous = max(previous, stop)
		} else if stop > offset {
			next = min(next, stop)
		}
	}
	for i := range l.Lines {
		consider(l.Lines[i].End)
		for _, cell := range l.Cells(&l.Lines[i]) {
			consider(cell.Start)
		}
	}
	return previous, next
}

// Selection appends to buf the areas that cover the characters between two offsets, which may
// come in either order. There is one for each line, or more where a line changes direction.
func (r *Ruler) Selection(buf []renderer.Area, spec renderer.TextSpec, from, to int) []renderer.Area {
	l := r.set(&spec)
	from, to = min(from, to), max(from, to)
	for row := range l.Lines {
		line, open := &l.Lines[row], false
		for _, cell := range l.Cells(line) {
			left, right := max(cell.X, 0), min(cell.X+cell.Width, line.Width)
			switch {
			case cell.End <= from || cell.End > to:
				open = false
			case right <= left:
			case open:
				buf[len(buf)-1].Width += right - left
			default:
				buf, open = append(buf, renderer.Area{X: line.Left + left, Y: float64(row) * l.Pitch, Width: right - left, Height: l.Pitch}), true
			}
		}
	}
	return buf
}
