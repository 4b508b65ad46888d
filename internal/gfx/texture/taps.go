package texture

// Tap is a pixel's part in a pixel of a resized picture, along one axis.
type Tap struct {
	At     int
	Weight float32
}

// Taps returns, for each of to pixels, those of from pixels that lie in it.
func Taps(from, to int) [][]Tap {
	all := make([][]Tap, to)
	for i := range all {
		for at := i * from / to; at*to < (i+1)*from; at++ {
			shared := min((at+1)*to, (i+1)*from) - max(at*to, i*from)
			all[i] = append(all[i], Tap{at, float32(shared) / float32(from)})
		}
	}
	return all
}
