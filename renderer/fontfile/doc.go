// Package fontfile lets HUD text use a game's own fonts, with the shaping, the order and the
// line breaks that scripts such as Arabic and Chinese need. Import it for its effect, and name
// the files in a text's FontFiles:
//
//	import _ "github.com/orrery-ecs/orrery/renderer/fontfile"
//
//	w.Spawn(render.Text{Text: "你好 مرحبا", FontFiles: "fonts/chinese.otf, fonts/arabic.ttf"})
//
// # By task
//
//   - Fall back on another font: list it later. The stock font that Font names comes last.
//   - Use a font of a TTC collection: add its number, from 0, as in "fonts/cjk.ttc#2".
//   - Use the bold weight of a variable font: set Font to [renderer.FontBold].
//   - Measure such text: renderer/measure.
//
// It exports nothing. A program that does not import it is some megabytes smaller.
package fontfile
