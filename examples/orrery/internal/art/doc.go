// Package art makes the orrery's textures and triangles from formulas, so that the
// example needs no files. It knows nothing of entities.
//
//	mars := art.Mottled(3, 0x5a2c1a, 0xd9925a).Capped().Paint(512)
//	stars := art.Stars(w.Rand(), 4000)
package art
