//go:build cgo && linux

package host_test

import (
	"testing"
	"time"

	"github.com/g3n/engine/core"
	"github.com/g3n/engine/gui"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/system/g3nnode"
	"github.com/orrery-ecs/orrery/world"
)

// witness notes whether OpenGL could be called at each of its disposals.
type witness struct {
	core.Node
	reached []bool
}

func (n *witness) Dispose() { n.reached = append(n.reached, glfw.GetCurrentContext() != nil) }

func TestTheContextGoesWhereItIsNeeded(t *testing.T) {
	if !alone(t, 96) {
		return
	}
	t.Run("to systems, to Do and to a closing world, on any goroutine", func(t *testing.T) {
		s, node := open(t), &witness{}
		node.Init(node)
		w := world.New(world.WithRenderer(s.Renderer))
		require.NoError(t, w.Use(g3nnode.Plugin()))
		require.NoError(t, w.AddSystem(system.ForEach("Disposer", entity.Query{}, world.Update, func(entity.Entity, float64) { node.Dispose() })))
		w.Spawn(g3nnode.Tie{Node: node, Owned: true})

		done := make(chan error)
		go func() { done <- w.Update(0.01) }()
		require.NoError(t, <-done)
		require.NoError(t, s.Do(node.Dispose))
		require.NoError(t, w.Close())

		assert.Equal(t, []bool{true, true, true}, node.reached)
		assert.ErrorIs(t, s.Do(node.Dispose), renderer.ErrClosed)
	})
	t.Run("but not away from a frame that has begun", func(t *testing.T) {
		s := open(t)
		s.Poll(nil)
		done := make(chan error)
		go func() { done <- s.Draw() }()
		require.ErrorContains(t, <-done, "another goroutine")
		assert.NoError(t, s.Draw())
	})
	t.Run("a button may close the window", func(t *testing.T) {
		s, button, closed := open(t), gui.NewButton("Quit"), false
		button.Subscribe(gui.OnClick, func(string, any) { closed = assert.NoError(t, s.Close()) })
		s.Scene().Add(button)
		require.NoError(t, s.Draw())
		s.xdotool("mousemove --window WINDOW 10 10 click 1")
		for deadline := time.Now().Add(30 * time.Second); !closed && time.Now().Before(deadline); {
			s.Poll(nil)
		}
		require.True(t, closed)
		assert.Equal(t, white, open(t).at(0))
	})
}
