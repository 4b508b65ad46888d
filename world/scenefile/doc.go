// Package scenefile reads and writes entities as JSON that people can edit, in the
// scene layout of @babylonjsmarket/ecs.
//
//	err := entity.Register(w.Store(), "Health", Health{Max: 100}) // each component, once
//
//	result, err := scenefile.Load(w, strings.NewReader(`{
//		"entities": {
//			"Hero": {"tags": ["player"], "components": {"Health": {"current": 30}}},
//			"Sword": {"parent": "Hero"}
//		}
//	}`))
//	hero := result.Find("Hero")
//
// [Load] adds a file's entities to a world, all or none of them, and [Write] writes a
// world as such a file. To bring back a running game exactly, with its IDs, clock and
// random numbers, use package save.
//
// [MarshalComponent] and [UnmarshalComponent] read and edit one component of a living entity
// in the same forms, for tools.
//
// docs/scene-files.md describes the format.
package scenefile
