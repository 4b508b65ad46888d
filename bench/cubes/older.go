//go:build older

package main

import "errors"

// With the tag "older", this command is built against an earlier commit, as a contender only.
// This file stands in for what that commit may lack.

var static any

func foxStandIn() []byte { return nil }

func openPlain(scene, driver) (contender, error) {
	return nil, errors.New("plain g3n is not built against an older commit")
}

func (*stack) spawnSpray() error {
	return errors.New("particles are not built against an older commit")
}
