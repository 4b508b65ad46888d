// Package particles draws many small pictures: particles and sprites.
package particles
