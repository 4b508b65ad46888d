//go:build !cgo && !older

package main

import "errors"

func openPlain(scene, driver) (contender, error) {
	return nil, errors.New("plain g3n needs cgo; build with CGO_ENABLED=1")
}
