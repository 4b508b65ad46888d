// Package tween moves, turns, scales and fades entities over time.
//
//	err := w.Use(tween.Plugin())
//
//	lift.Add(tween.MoveBy(mgl64.Vec3{0, 4, 0}, 2, tween.InOutSine).AndBack().Resting(1).Looped())
//	bubble.Add(tween.ScaleBy(2, 0.3, tween.OutQuad).With(tween.FadeTo(0, 0.3, tween.Linear)).ThenDestroy())
//
// A [Tween] is plain data, so it is saved, rewound and written in scene files. It plays in fixed
// steps, and is drawn between them.
//
// By task:
//   - Change something: [MoveTo], [MoveBy], [TurnTo], [TurnBy], [Spin], [ScaleTo], [ScaleBy], [FadeTo].
//   - Have it arrive, as in fading in: [Tween.From].
//   - Join changes: [Tween.Then], [Tween.With], [Wait], [Tween.Delayed].
//   - Repeat them: [Tween.Repeated], [Tween.Looped], [Tween.AndBack], [Tween.Resting].
//   - Act at the end: [Ended], [Tween.ThenDestroy].
//   - Animate a pause menu: [Tween.EvenPaused].
//   - Ease a value of your own: [Ease.At].
package tween
