// Package ui has menus and HUDs: panels, labels, images, bars, buttons, toggles, sliders and text
// fields. Each widget is an entity with one component of plain data.
//
//	w.Spawn(ui.Menu(ui.Heading("Moonfall"), ui.Button{Label: "Play"}))
//	ui.OnClick(w, "Play", func() error { return w.SwitchScene("play") })
//
// The mouse, fingers, the keyboard and gamepads all work them, also in a pause, and what they take
// does not reach the game.
//
// # By task
//
//   - Begin: [Plugin].
//   - Lay out: [Menu], [Row], [Column], [Panel], [Size].
//   - Show: [Label], [Heading], [Image], [Bar]. To hide a widget, add render.Hidden.
//   - Ask the player: [Button], [Toggle], [Slider], [TextField], [Focused].
//   - Hear the answer: [OnClick], [OnChange], or the topics [Clicked], [Changed] and [Submitted].
//   - Change the look: [Theme].
//   - Look a widget up: [Find], [Bounds].
//   - Test: package uitest.
package ui
