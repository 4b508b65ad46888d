package edit_test

import (
	"encoding/json"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/system/inspect/internal/field"
	"github.com/orrery-ecs/orrery/system/inspect/internal/inspecttest"
	"github.com/orrery-ecs/orrery/system/physics2d"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
)

func TestEachFieldOfEachStockComponentTakesWhatItShows(t *testing.T) {
	g := start(t)
	require.NoError(t, g.Use(transform.Plugin(), render.Plugin(), physics2d.Plugin()))
	read := func(path string) field.Node {
		return inspecttest.Get[field.Node](g.Client, "/api/entities/Hero/field?path="+url.QueryEscape(path))
	}
	tried := 0
	var visit func(n field.Node)
	visit = func(n field.Node) {
		switch {
		case n.ReadOnly || n.Kind == field.Nil && !n.Optional:
		case n.Kind == field.Nil:
			g.post("entities/Hero/field", `{"op": "insert", "path": "`+n.Path+`"}`)
			visit(read(n.Path))
		case n.Kind == field.Struct || n.Kind == field.List || n.Kind == field.Map:
			for _, part := range n.Fields {
				visit(part)
			}
		default:
			value, err := json.Marshal(n.Value)
			require.NoError(t, err)
			g.set("Hero", n.Path, string(value))
			assert.Equal(t, n.Value, read(n.Path).Value, n.Path)
			tried++
		}
	}
	for _, typ := range g.Store().Registered() {
		hero := g.named("Hero", g.Store().Default(typ))
		for _, component := range g.show("Hero").Components {
			visit(component)
		}
		hero.Destroy()
	}
	assert.Greater(t, tried, 100)
}
