//go:build !older

package main

import (
	"github.com/orrery-ecs/orrery/internal/testkit/modelmaker"
	"github.com/orrery-ecs/orrery/system/transform"
)

// static is a component that an older commit may lack.
var static any = transform.Static{}

func foxStandIn() []byte { return modelmaker.Serpent(nil).GLB() }
