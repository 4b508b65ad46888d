// Package scenes puts the arena together: which entities and systems each state
// of the game has, and which button or key leads from one to the next.
//
//	title ──Enter──▶ play ──Esc──▶ pause, pushed over play
//	                  └───death──▶ game over, pushed over play
//
// The settings are pushed over the title or the pause. [Start] sets up a world with all of them.
package scenes
