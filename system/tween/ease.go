package tween

import (
	"math"

	"github.com/orrery-ecs/orrery/internal/format/enum"
)

// Ease is how a [Step] spreads its change over its time. In files it is a word, such as "outBack".
type Ease uint8

// An In ease starts slowly, an Out ease ends slowly, and an InOut ease does both. From Sine to
// Expo they grow sharper. Back and Elastic swing beyond their ends, and Bounce rebounds from them.
const (
	Linear Ease = iota
	InSine
	OutSine
	InOutSine
	InQuad
	OutQuad
	InOutQuad
	InCubic
	OutCubic
	InOutCubic
	InExpo
	OutExpo
	InOutExpo
	InBack
	OutBack
	InOutBack
	InElastic
	OutElastic
	InOutElastic
	InBounce
	OutBounce
	InOutBounce
)

var easeNames = enum.Names[Ease]{
	"linear", "inSine", "outSine", "inOutSine", "inQuad", "outQuad", "inOutQuad", "inCubic", "outCubic", "inOutCubic",
	"inExpo", "outExpo", "inOutExpo", "inBack", "outBack", "inOutBack", "inElastic", "outElastic", "inOutElastic",
	"inBounce", "outBounce", "inOutBounce",
}

// String returns the word for e.
func (e Ease) String() string { return easeNames.Name(e) }

// MarshalText implements [encoding.TextMarshaler].
func (e Ease) MarshalText() ([]byte, error) { return easeNames.Marshal(e) }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (e *Ease) UnmarshalText(text []byte) error { return easeNames.Unmarshal(e, text) }

// At returns the share of the change that is made after a share t of the time: exactly 0 up to
// the start, and exactly 1 from the end on. With a world.Timer's Progress it eases a value of your own.
func (e Ease) At(t float64) float64 {
	if t <= 0 || t >= 1 || e == Linear {
		return min(max(t, 0), 1)
	}
	way := (e - InSine) % 3 // each curve is listed as In, Out and InOut
	switch in := e - way; {
	case way == 0:
		return in.rise(t)
	case way == 1:
		return 1 - in.rise(1-t)
	case t < 0.5:
		return in.rise(2*t) / 2
	default:
		return 1 - in.rise(2-2*t)/2
	}
}

// rise is the curve of an In ease.
func (e Ease) rise(t float64) float64 {
	switch e {
	case InSine:
		return 1 - math.Cos(t*math.Pi/2)
	case InQuad:
		return t * t
	case InCubic:
		return t * t * t
	case InExpo:
		return (math.Exp2(10*t) - 1) / 1023
	case InBack:
		const pull = 1.70158 // swings a tenth beyond
		return t * t * ((pull+1)*t - pull)
	case InElastic:
		const period = 0.3
		return InExpo.rise(t) * math.Cos((1-t)*2*math.Pi/period)
	case InBounce:
		return bounce(2.75 * (1 - t))
	}
	return t
}

// bounce returns the height of a ball that is dropped from 1, lands at the time 1, keeps half
// its speed at each bounce, and lies still at 2.75.
func bounce(t float64) float64 {
	top, half := 0.0, 1.0 // when the arc is highest, and half its duration
	for t > top+half {
		top, half = top+1.5*half, half/2
	}
	return half*half - (t-top)*(t-top)
}
