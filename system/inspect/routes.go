package inspect

import (
	"io/fs"

	"github.com/orrery-ecs/orrery/system/inspect/internal/page"
	"github.com/orrery-ecs/orrery/system/inspect/internal/serve"
	"github.com/orrery-ecs/orrery/world"
)

// features makes the parts of the inspector. It runs in the plugin's Mount, so what they
// subscribe to or give to Cleanup ends with the plugin.
func features(w *world.World) []serve.Feature {
	var all []serve.Feature

	// The entities.

	// Time, and the frame.

	return all
}

// pageFiles returns index.html and what it loads.
func pageFiles() fs.FS {
	return page.Files()
}
