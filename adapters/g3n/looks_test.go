//go:build cgo

package g3n

import (
	"testing"

	"github.com/orrery-ecs/orrery/internal/testkit/looks"
)

func TestLooks(t *testing.T) { looks.Run(t, opener()) }

func TestLooksWithoutMSAA(t *testing.T) { looks.Run(t, opener(WithMSAA(0))) }
