// Package model reads glTF 2.0 and GLB files, and shows them on any renderer
// adapter. It needs no cgo. A game usually gives an entity a render.Model instead.
//
//	robot, err := model.Load(files, "robot.glb")
//	if err != nil {
//		return err
//	}
//	one, err := robot.Show(r, model.State{})
//	if err != nil {
//		return err
//	}
//	defer one.Dispose()
//	return one.Set(model.State{Animation: "walk", Time: 0.25})
//
// By task:
//   - Read a file: [Load], or [LoadContext] in the background; [Instance.Warnings].
//   - Show it, as often as you like: [Model.Show], [Instance], [State].
//   - Animate it: [Model.Animations], [Animation.Advance]; blend, mask and turn: [Mix].
//   - Morph it: [Model.MorphTargets], [Morphs].
//   - Use its materials, lights and cameras: [State.PBR], [State.Lights], [Instance.Camera].
//   - Frame it, or find a hand: [Instance.Bounds], [Model.Nodes], [Instance.Node], [Model.Node].
//
// An instance is ordinary meshes, which share their geometry and textures with the
// other instances and so are drawn instanced. The stock windows bend skins on the
// graphics card. On other adapters a skin that moves is worked out on the CPU, as morph
// targets always are, into geometry of that instance's own. The file's axes and units are
// kept, so a model faces +Z.
package model
