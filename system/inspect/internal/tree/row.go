package tree

import (
	"reflect"
	"strings"

	"github.com/orrery-ecs/orrery/internal/store"
	"github.com/orrery-ecs/orrery/system/inspect/internal/field"
)

// row is an entity in a list.
type row struct {
	field.Link
	Label    string   `json:"label,omitempty"`
	Tags     []string `json:"tags,omitempty"`
	Depth    int      `json:"depth,omitempty"`
	Children int      `json:"children,omitempty"`
	Open     bool     `json:"open,omitempty"`
	Inactive bool     `json:"inactive,omitempty"`
}

const maxRowTags = 8

func (f *finder) row(e store.Entity) row {
	r := row{Link: field.LinkTo(e), Children: f.outline.Len(e), Inactive: !e.Active()}
	tags := e.Tags()
	for _, tag := range tags[:min(len(tags), maxRowTags)] {
		r.Tags = append(r.Tags, field.Short(tag))
	}
	if r.Name == "" {
		r.Label = f.label(e)
	}
	return r
}

// label names the component that says most about e. Of equals it takes the one that the world met
// last, since the common ones come first.
func (f *finder) label(e store.Entity) string {
	var best reflect.Type
	for _, c := range e.Columns() {
		if t := c.Type().Go(); best == nil || telling(t) >= telling(best) {
			best = t
		}
	}
	if best == nil {
		return ""
	}
	return field.Bare(field.NameOf(f.store, best))
}

// telling ranks the game's own components above the stock ones, and a transform last.
func telling(t reflect.Type) int {
	switch plugin, isStock := strings.CutPrefix(t.PkgPath(), "github.com/orrery-ecs/orrery/system/"); {
	case !isStock:
		return 2
	case plugin == "transform":
		return 0
	}
	return 1
}
