//go:build cgo

package main

import (
	_ "embed"
	"strings"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/loader/obj"
)

var (
	//go:embed assets/rocket.obj
	rocketShape string
	//go:embed assets/rocket.mtl
	rocketMaterials string
)

func loadRocket() (*core.Node, error) {
	model, err := obj.DecodeReader(strings.NewReader(rocketShape), strings.NewReader(rocketMaterials))
	if err != nil {
		return nil, err
	}
	return model.NewGroup()
}
