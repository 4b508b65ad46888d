package stage

// scenery is what renderer.Scenery sets.
type scenery struct{}
