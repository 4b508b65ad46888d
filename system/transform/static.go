package transform

// Static is the component that promises that an entity and all its descendants stay as
// they are, so that their meshes and 3D colliders cost nothing in a frame. Mark a level's root, and keep
// what moves outside it.
//
// Nobody looks for edits to their transforms, meshes, models or colliders. To show one, remove the
// marker and add it again, at once if you like; until then it may or may not show.
//
// All else works as without it: spawning, destroying, deactivating, hiding, a new parent,
// loading and rewinding. Under a parent that is not static they follow that parent, and cost
// nothing only while it stands still. The marker of an inactive entity does not count.
type Static struct{}
