package stage

// Skin is the pull of joints on each vertex of a geometry.
type Skin struct{}
