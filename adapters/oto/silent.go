//go:build !(js || windows || darwin || (cgo && orrery_alsa))

package oto

import "errors"

func connect(int, func([]float32) bool) (stream, error) {
	return nil, errors.New("oto: the program was built without ALSA; install libasound2-dev, " +
		"and build with CGO_ENABLED=1 and -tags orrery_alsa")
}
