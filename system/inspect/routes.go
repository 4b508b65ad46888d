package inspect

import (
	"io/fs"

	"github.com/orrery-ecs/orrery/system/inspect/internal/edit"
	"github.com/orrery-ecs/orrery/system/inspect/internal/frame"
	"github.com/orrery-ecs/orrery/system/inspect/internal/page"
	"github.com/orrery-ecs/orrery/system/inspect/internal/picture"
	"github.com/orrery-ecs/orrery/system/inspect/internal/pilot"
	"github.com/orrery-ecs/orrery/system/inspect/internal/serve"
	"github.com/orrery-ecs/orrery/system/inspect/internal/timeline"
	"github.com/orrery-ecs/orrery/system/inspect/internal/tree"
	"github.com/orrery-ecs/orrery/system/inspect/internal/watch"
	"github.com/orrery-ecs/orrery/system/inspect/internal/why"
	"github.com/orrery-ecs/orrery/world"
)

// features makes the parts of the inspector. It runs in the plugin's Mount, so what they
// subscribe to or give to Cleanup ends with the plugin.
func features(w *world.World) []serve.Feature {
	var all []serve.Feature
	steering := pilot.New(w)

	// The entities.
	all = append(all, tree.New(w), edit.New(w, steering.Edit), why.New(w))

	// Time, and the frame.
	shown := frame.New(w, steering)
	all = append(all, watch.New(w, steering), timeline.New(w, steering, shown), shown.Feature(), picture.New(w))

	return all
}

// pageFiles returns index.html and what it loads.
func pageFiles() fs.FS {
	return page.Files()
}
