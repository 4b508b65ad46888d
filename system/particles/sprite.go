package particles

import (
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/world"
)

// Sprite is the component that shows a picture, or a frame of a sheet, where the entity's Transform
// puts it. By default it lies in the entity's XY plane, and is seen the right way round from +Z. The zero
// Sprite is a white unit square. Sprites are unlit, cast no shadow and cannot be picked.
type Sprite struct {
	// Texture is the path of a PNG, JPEG or WebP file in the adapter's file system.
	Texture string `json:",omitempty"`
	// Picture, if not nil, is the image in place of the file that Texture names.
	Picture *renderer.Picture `json:",omitempty" orrery:"shared"`
	// Region, unless it is the zero Area, is the only part of the image that counts, in its pixels.
	Region renderer.Area `json:",omitzero"`
	// Columns and Rows cut that into frames, which count from 0 as one reads. Default 1.
	Columns, Rows int `json:",omitempty"`
	// Frame is the one that shows while there is no Flipbook.
	Frame int `json:",omitempty"`
	// Flipbook, unless it is zero, plays frames in turn. [Sprite.Play] starts one.
	Flipbook Flipbook `json:",omitzero"`
	// Played is how far the Flipbook has come, in frames. Set it to seek, or to 0 to play again.
	Played float64 `json:",omitempty"`

	// PixelsPerUnit sizes the sprite by the pixels of its frame. By default the frame is one unit high.
	PixelsPerUnit float64 `json:",omitempty"`
	// Size, unless both parts are 0, is its width and height, whatever the frame's shape.
	Size mgl64.Vec2 `json:",omitzero"`
	// Pivot is the point that lies at the entity, from its middle, as a share of its size:
	// 0, -0.5 is the middle of its bottom edge.
	Pivot mgl64.Vec2 `json:",omitzero"`
	// FlipX and FlipY mirror it about the Pivot.
	FlipX, FlipY bool `json:",omitempty"`
	// Facing turns it to the camera: wholly, when it still rolls as its entity does about Z, or only
	// about the entity's Y, as a tree should.
	Facing renderer.Facing `json:",omitempty"`
	// Layer orders the sprites whose middles are equally far from the camera: higher is drawn on top.
	// Otherwise the nearer one is.
	Layer int `json:",omitempty"`

	// Color multiplies the picture. The default is white.
	Color renderer.Color `json:",omitzero"`
	// Transparency is 1 minus the opacity. Values beyond 0 and 1 are clamped.
	Transparency float64 `json:",omitempty"`
	// Pixelated shows enlarged pixels as crisp squares.
	Pixelated bool `json:",omitempty"`
	// Additive adds it to what is behind it, as a glow does.
	Additive bool `json:",omitempty"`
	// AlphaCutoff, if not 0, makes it a cut-out: a hole where the picture's alpha is less than this,
	// and solid elsewhere. Solid sprites hide each other pixel by pixel, so they may cross.
	AlphaCutoff float64 `json:",omitempty"`
	Hidden      bool    `json:",omitempty"`
}

// The names of the systems of sprites, whose priority is 1000. SpriteSystem draws them, in OnRender.
// FlipbookSystem advances them, in OnFixedUpdate; a pause stops only that.
const (
	SpriteSystem   = "particles.Sprites"
	FlipbookSystem = "particles.Flipbooks"
)

func mountSprites(w *world.World, c *canvas) error {
	return errors.Join(
		entity.Register(w.Store(), "particles.Sprite", Sprite{}, entity.Alias("Sprite")),
		w.AddSystem(&flipbooks{}, world.Named(FlipbookSystem), world.Priority(1000)),
		w.AddSystem(newSprites(w, c), world.Named(SpriteSystem), world.Priority(1000), world.After(render.CameraSystem), world.Unpausable()),
	)
}
