// Package save writes a world to a file, and reads it back so that play goes on
// exactly as if it had never stopped: the same IDs, loop order, clock and random
// numbers.
//
//	err := entity.Register(w.Store(), "Health", Health{}) // each component, once
//
//	slots, err := save.OpenSlots(dir)
//	err = slots.Save(w, "quick")
//	err = slots.Load(w, "quick")
//
// A save holds the entities with their registered components and pairs, tags, names,
// active flags and hierarchy; the scene stack and what each scene owns; the clock; the
// random source; the order of the systems and which are disabled; and what systems
// and services ask for with [Keep] or [KeepFunc].
//
// It does not hold the systems, services, plugins, listeners or prefabs themselves,
// nor what is world.Unsaved, posted events, held keys, or anything in the renderer. Load it into a world that
// has been set up like the one that wrote it.
//
// [Write] and [Read] work on any stream, and [Slots] on a folder. To go back within one run,
// see package world/rewind.
package save
