//go:build !cgo

package main

import "log"

func main() {
	log.Fatal("g3n: g3n's nodes need cgo; install a C compiler and the OpenGL headers, and build with CGO_ENABLED=1")
}
