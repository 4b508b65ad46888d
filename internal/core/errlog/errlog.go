// Package errlog writes errors to log/slog without letting one that comes every
// frame flood the log.
package errlog

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"github.com/orrery-ecs/orrery/internal/core/scope"
)

// Log remembers what it has written. The zero value is ready.
type Log struct{ sources map[string]*source }

type source struct {
	count, nextLogged int
	messages          []string
}

const (
	maxMessages = 5    // different messages that one source may log as they come
	maxSources  = 1000 // beyond this, new sources count as one
)

// Error logs an error that has no more known about it.
func (l *Log) Error(err error) {
	var p *scope.Panic
	if errors.As(err, &p) {
		l.Write(slog.LevelError, p.Doing, err.Error(), p.Stack)
	} else {
		l.Write(slog.LevelError, "", err.Error(), "")
	}
}

// Write logs the first few different messages from one source, and after that
// only its 10th, 100th, 1,000th and so on, with the count.
func (l *Log) Write(level slog.Level, from, message, stack string, attrs ...slog.Attr) {
	if l.sources == nil {
		l.sources = map[string]*source{}
	}
	if l.sources[from] == nil && len(l.sources) >= maxSources {
		from = ""
	}
	src := l.sources[from]
	if src == nil {
		src = &source{nextLogged: 10}
		l.sources[from] = src
	}
	switch src.count++; {
	case len(src.messages) < maxMessages && !slices.Contains(src.messages, message):
		src.messages = append(src.messages, message)
		if stack != "" {
			message += "\n" + stack
		}
	case src.count >= src.nextLogged:
		src.nextLogged *= 10
		attrs = append(attrs, slog.Int("times", src.count))
	default:
		return
	}
	slog.LogAttrs(context.Background(), level, message, attrs...)
}
