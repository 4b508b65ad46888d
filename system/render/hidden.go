package render

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/internal/pose"
	"github.com/orrery-ecs/orrery/system/transform"
)

// Hidden is the component that hides an entity and all its descendants. Their meshes and
// models are neither drawn nor picked, their lights are off, and their texts and rectangles
// do not show. Cameras still work, and no component is changed.
//
// It counts on an inactive ancestor too.
type Hidden struct{}

func registerVisibility(s *entity.Store) error {
	return entity.Register(s, "render.Hidden", Hidden{}, entity.Alias("Hidden"))
}

// The marks that entities hand down.
const (
	hiddenMark pose.Marks = 1 << iota
	staticMark
)

// markers is the columns of the components that give marks.
type markers struct {
	hidden *entity.Column[Hidden]
	static *entity.Column[transform.Static]
}

func newMarkers(s *entity.Store) *markers {
	return &markers{entity.ColumnOf[Hidden](s), entity.ColumnOf[transform.Static](s)}
}

// of returns e's own marks. Nobody would hear if an inactive entity lost its Static, so that does not count.
func (m *markers) of(e entity.Entity) (marks pose.Marks) {
	if m.hidden.Get(e) != nil {
		marks = hiddenMark
	}
	if m.static.Get(e) != nil && e.Active() {
		marks |= staticMark
	}
	return marks
}

// hidden reports whether e or an ancestor has [Hidden].
func hidden(at *pose.Cache, e entity.Entity) bool { return at.Marks(e)&hiddenMark != 0 }
