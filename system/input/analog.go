package input

import "github.com/go-gl/mathgl/mgl64"

// Value returns how far an action has gone, from 0 to 1: as far as the furthest of its keys.
// A trigger or a way of a stick has the values between.
func (a *Actions) Value(action string) (value float64) {
	for _, key := range a.keysOf(action) {
		value = max(value, a.input.Value(key))
	}
	return value
}

// AnalogAxis is [Actions.Axis] with the values between -1 and 1.
func (a *Actions) AnalogAxis(negative, positive string) float64 {
	return a.Value(positive) - a.Value(negative)
}

// AnalogVector is [Actions.Vector] with any direction, and any length up to 1. For keys alone
// the two are the same.
func (a *Actions) AnalogVector(negativeX, positiveX, negativeY, positiveY string) mgl64.Vec2 {
	v := mgl64.Vec2{a.AnalogAxis(negativeX, positiveX), a.AnalogAxis(negativeY, positiveY)}
	if v.Len() <= 1 {
		return v
	}
	return v.Normalize()
}

// AnalogMove is [Actions.Move] with any direction, and any length up to 1. See [PadMoves].
func (a *Actions) AnalogMove() mgl64.Vec3 {
	v := a.AnalogVector(MoveLeft, MoveRight, MoveForward, MoveBack)
	return mgl64.Vec3{v[0], 0, v[1]}
}
