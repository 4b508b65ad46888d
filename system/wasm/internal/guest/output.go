package guest

import (
	"bytes"
	"context"
	"log/slog"
	"strings"
	"time"
)

const (
	maxRecord    = 16 << 10 // bytes
	maxRecords   = 100      // in each period
	maxLastWords = 3        // in each period, on top of maxRecords
	period       = 10 * time.Second
)

// Log carries what one guest says to a logger, without letting it flood.
type Log struct {
	// Logger is nil for slog's default.
	Logger *slog.Logger
	Module string

	since            time.Time
	count, lastWords int
}

func (l *Log) renew() {
	if now := time.Now(); now.Sub(l.since) >= period {
		l.since, l.count, l.lastWords = now, 0, 0
	}
}

// Print logs text, unless the guest has said too much of late.
func (l *Log) Print(level slog.Level, text []byte) {
	l.renew()
	if l.count < maxRecords {
		l.write(level, text)
	} else if l.count == maxRecords {
		l.write(slog.LevelWarn, []byte("wasm: the guest logs too much, so its messages are dropped for up to "+period.String()))
	}
	l.count = min(l.count, maxRecords) + 1
}

func (l *Log) write(level slog.Level, text []byte) {
	logger := l.Logger
	if logger == nil {
		logger = slog.Default()
	}
	text = bytes.TrimRight(text[:min(len(text), maxRecord)], "\n")
	logger.LogAttrs(context.Background(), level, string(text), slog.String("module", l.Module))
}

// Stream gathers a guest's standard output or error, so that what one call writes,
// such as a stack trace, is one record.
type Stream struct {
	Log   *Log
	Level slog.Level

	text []byte
}

// Write never fails.
func (s *Stream) Write(p []byte) (int, error) {
	if len(s.text)+len(p) > maxRecord {
		s.Flush()
	}
	s.text = append(s.text, p[:min(len(p), maxRecord)]...)
	return len(p), nil
}

// Flush logs what has gathered.
func (s *Stream) Flush() {
	if len(s.text) > 0 {
		s.Log.Print(s.Level, s.text)
		s.text = s.text[:0]
	}
}

// LastWords logs what has gathered, out of an allowance that chatter does not use up.
// It returns the line that tells of a panic, if there is one.
func (s *Stream) LastWords() string {
	text := string(s.text)
	if s.Log.renew(); text != "" && s.Log.lastWords < maxLastWords {
		s.Log.lastWords++
		s.Log.write(s.Level, s.text)
	}
	s.text = s.text[:0]
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ") {
			return strings.TrimSpace(line)
		}
	}
	return ""
}
