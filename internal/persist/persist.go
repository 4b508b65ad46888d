// Package persist forwards to package bridge.
package persist

import "github.com/orrery-ecs/orrery/internal/bridge"

// HostOf is [bridge.Of].
func HostOf(w any) bridge.Host { return bridge.Of(w) }
