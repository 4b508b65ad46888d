// Package srgb converts between the parts of an sRGB colour and linear light. Both may pass 1.
//
//	half := srgb.Encode(srgb.Decode(part) / 2)
package srgb

import "math"

// Decode returns the light of a part. A negative part gives none.
func Decode(x float64) float64 {
	if x <= 0.04045 {
		return max(x, 0) / 12.92
	}
	return math.Exp(2.4 * math.Log((x+0.055)/1.055))
}

// Encode is the inverse of [Decode].
func Encode(light float64) float64 {
	if light <= 0.0031308 {
		return 12.92 * max(light, 0)
	}
	return 1.055*math.Pow(light, 1/2.4) - 0.055
}
