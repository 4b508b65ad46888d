package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheInspectorsFirstScreenDoesNotGrowWithTheWorld(t *testing.T) {
	files, many := firstScreenBytes(inspectSize)
	_, few := firstScreenBytes(1000)

	assert.Positive(t, files)
	assert.Less(t, many, 2*few)
}

func TestTheInspectorAnswersWhatTheOpenPageAsks(t *testing.T) {
	open, without := pageCost(bareGame, 1000, 1)

	assert.Positive(t, open.update)
	assert.Positive(t, without.update)
}
