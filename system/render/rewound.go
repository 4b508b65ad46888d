package render

import (
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

// followRestores has the systems take note of each frame that is restored, since a pick or a ray may
// come before the next is rendered. One that is off only notes what to look at once it is on again.
func followRestores(w *world.World, solid *meshes, shown *models, seen *cameras) {
	smoothed := w.Track(entity.Query{Required: entity.Types(transform.Interpolated{})})
	world.Rewound.On(w.Events(), func(uint64) {
		solid.begin()
		if solid.roster.rewound(smoothed); w.SystemEnabled(solid) {
			solid.rewound()
		}
		if shown.roster.rewound(smoothed); w.SystemEnabled(shown) {
			shown.rewound()
		}
		if w.SystemEnabled(seen) {
			seen.rewound()
		}
	})
}
