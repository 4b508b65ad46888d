package runner

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/png"
	"io"
	"os"
	"strings"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
	"github.com/orrery-ecs/orrery/world/replay"
)

const frameSeconds = 1.0 / 60

var errInterrupted = errors.New("interrupted")

// session is one run of an example.
type session struct {
	example Example
	config  Config
	stdout  io.Writer
	say     func(message string)

	// reported holds the errors of a -frames run.
	reported []error
}

func (s *session) run(ctx context.Context) error {
	input := &inputSwitch{automatic: s.config.Frames > 0 || s.config.watched()}
	r, err := open(s.example, s.config, input)
	if err != nil {
		return err
	}
	options := []world.Option{world.WithRenderer(r), world.WithSeed(s.config.Seed)}
	if s.config.Frames > 0 {
		options = append(options, world.WithErrorHandler(s.handle))
	}
	if s.config.watched() {
		options = append(options, world.WithMaxFrameRate(1/frameSeconds)) // the mock has no vsync
	}
	w := world.New(options...)

	err = s.play(ctx, w, input)
	if s.example.Failure != nil {
		err = errors.Join(err, s.example.Failure())
	}
	return errors.Join(err, w.Close())
}

func (s *session) play(ctx context.Context, w *world.World, input *inputSwitch) error {
	if s.config.Record != "" {
		if err := w.Use(replay.Record(s.config.Record)); err != nil {
			return fmt.Errorf("-record: %w", err)
		}
	}
	if err := s.inspect(w); err != nil {
		return err
	}
	if err := provideSound(w, s.config); err != nil {
		return err
	}
	if err := s.example.Setup(w); err != nil {
		return err
	}
	if input.automatic && s.example.Autopilot != nil {
		input.pilot = s.example.Autopilot(w)
	}
	if s.config.Frames == 0 {
		if err := s.playInRealTime(ctx, w); err != nil {
			return err
		}
		var err error
		if s.config.Record != "" {
			err = s.summary(w) // for a replay to be compared with
		}
		return errors.Join(err, s.screenshot(w.Renderer()))
	}

	if err := s.playFrames(ctx, w); err != nil {
		return err
	}
	return errors.Join(s.summary(w), s.screenshot(w.Renderer()))
}

func (s *session) playInRealTime(ctx context.Context, w *world.World) error {
	if s.config.Renderer == Mock && !s.config.watched() && !w.Quitting() {
		s.say("the mock shows nothing and plays until Ctrl-C; add -frames N to get a summary")
	}
	if err := w.Run(ctx); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

// playFrames stops at the first frame that reports an error, or on a quit request.
func (s *session) playFrames(ctx context.Context, w *world.World) error {
	for played := 0; played < s.config.Frames && len(s.reported) == 0 && !w.Quitting(); played++ {
		if ctx.Err() != nil {
			return fmt.Errorf("%w after %d of %d frames", errInterrupted, played, s.config.Frames)
		}
		if err := w.Update(frameSeconds); err != nil && len(s.reported) == 0 {
			return err
		}
	}
	return errors.Join(s.reported...)
}

func (s *session) handle(err error) {
	report, ok := errors.AsType[*world.Error](err)
	switch {
	case ok && report.Level == world.LevelWarning:
		s.say("warning: " + err.Error())
	case ok && report.Stack != "":
		s.reported = append(s.reported, fmt.Errorf("%w\n%s", err, report.Stack))
	default:
		s.reported = append(s.reported, err)
	}
}

func (s *session) summary(w *world.World) error {
	lines := []string{
		fmt.Sprintf("%s: %d frames, seed %d", s.example.Name, w.Frame(), s.config.Seed),
		fmt.Sprintf("entities: %d", w.EntityCount()),
	}
	if s.example.Summary != nil {
		lines = append(lines, s.example.Summary(w)...)
	}
	_, err := fmt.Fprintln(s.stdout, strings.Join(lines, "\n"))
	return err
}

func (s *session) screenshot(r renderer.Display) error {
	if s.config.Screenshot == "" {
		return nil
	}
	if s.config.Renderer == Mock {
		s.say("the mock draws nothing, so the screenshot is blank; use -renderer g3n for a picture")
	}
	if err := writePNG(r, s.config.Screenshot); err != nil {
		return fmt.Errorf("-screenshot: %w", err)
	}
	return nil
}

func writePNG(r renderer.Display, path string) error {
	picture, err := r.Screenshot()
	if err != nil {
		return err
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return err
	}
	return os.WriteFile(path, encoded.Bytes(), 0o644)
}
