// Package measure says how large text and images are on the HUD, and where in a text
// each character lies.
//
//	ruler := measure.NewRuler(w.Renderer())
//	speech := renderer.TextSpec{Text: "It is dangerous to go alone.", WrapWidth: 160}
//	size := ruler.Text(speech)
//	bubble := renderer.RectSpec{Width: size.X() + 16, Height: size.Y() + 16}
//
// # By task
//
//   - Fit a box to its content: [Ruler.Text], [Ruler.Image].
//   - Draw a caret or a selection: [Ruler.Caret], [Ruler.Selection].
//   - Move a caret: [Ruler.Offset], [Ruler.Next], [Ruler.Previous].
//
// Lengths are in points, and places count from the top left corner of the box that
// [Ruler.Text] gives. They are the same with every adapter and at every pixel ratio.
package measure
