// Package g3nnode ties nodes of the g3n engine to entities.
//
//	w.Use(render.Plugin(), g3nnode.Plugin())
//	w.Spawn(g3nnode.Tie{Node: teapot}, transform.At(0, 1, 0))
//
// The nodes are drawn by package adapters/g3n/host. With any other renderer, such as the
// mock, they are placed, hidden and let go all the same, so a test needs no window.
//
// A node is not plain data, so saves and scene files leave it out. g3n's nodes need
// cgo, without which this package is empty.
package g3nnode
