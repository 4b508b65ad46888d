package input

import (
	"errors"

	"github.com/orrery-ecs/orrery/entity"
)

// moverShorthand is a [Mover] as scene files write it, where a speed of 0 stands still.
type moverShorthand struct {
	Speed      float64 `json:"speed"`
	FaceMotion bool    `json:"faceMotion"`
}

func (m moverShorthand) expand() ([]any, error) {
	return []any{Mover{Speed: m.Speed, FaceMotion: m.FaceMotion, Off: m.Speed == 0}}, nil
}

func register(s *entity.Store) error {
	return errors.Join(
		entity.Register(s, "Mover", Mover{}),
		entity.Register(s, "KeyboardMover", moverShorthand{Speed: defaultSpeed, FaceMotion: true}, entity.Shorthand(moverShorthand.expand)),
	)
}
