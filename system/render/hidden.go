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
	// glidingMark is on what is drawn between two steps. If static, it must not fall asleep there.
	glidingMark
)

// markers is the columns of the components that give marks.
type markers struct {
	hidden *entity.Column[Hidden]
	static *entity.Column[transform.Static]

	transforms *entity.Column[transform.Transform]
	smoothed   *entity.Column[transform.Interpolated]
	drawn      *transform.Interpolator
	anyStatic  bool // in this frame; if not, nobody asks what glides
}

func newMarkers(s *entity.Store, drawn *transform.Interpolator) *markers {
	return &markers{
		hidden: entity.ColumnOf[Hidden](s), static: entity.ColumnOf[transform.Static](s),
		transforms: entity.ColumnOf[transform.Transform](s), smoothed: entity.ColumnOf[transform.Interpolated](s), drawn: drawn,
	}
}

// handedDown returns all of e's own marks.
func (m *markers) handedDown(e entity.Entity) pose.Marks {
	if m.anyStatic && m.smoothed.Get(e) != nil {
		if t := m.transforms.Get(e); t != nil && m.drawn.Local(e) != *t {
			return m.of(e) | glidingMark
		}
	}
	return m.of(e)
}

// of returns the marks of e's own markers. Nobody would hear if an inactive entity lost its Static,
// so that does not count.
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

// atRest reports whether e is static, and is drawn where it stands.
func atRest(at *pose.Cache, e entity.Entity) bool {
	return at.Marks(e)&(staticMark|glidingMark) == staticMark
}
