// Package particles draws many small pictures: particles and sprites.
//
//	err := w.Use(particles.Plugin())
//	w.Spawn(particles.Fire(), transform.At(0, 0.2, 0))
//
//	sparks := w.Spawn(particles.Sparks())
//	particles.Emit(sparks, particles.Burst{Count: 30, Position: hit})
//
// By task:
//   - Start from a stock effect: [Fire], [Smoke], [Sparks].
//   - Make your own: [Emitter], [Shape].
//   - Throw many at once, anywhere: [Emit], [Burst].
//   - Read or edit those in flight: [Particle].
//   - Show one picture, or play a sheet of them: [Sprite], [Flipbook].
//
// Particles are not entities, and take nothing from the world's random source. In a test, the mock's
// Quads returns all that was drawn.
package particles
