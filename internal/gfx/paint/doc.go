// Package paint draws a stage through a device, in plain Go. It is all of the
// drawing of adapters/g3n, whose name its errors carry.
//
//	painter, err := paint.New(dev, scene)
//	picture := paint.NewOffscreen(dev, 4)
//	err = painter.Paint(picture, size)
//	picture.Show()
//
// To share a frame with another renderer, call [Painter.Prepare] and then the
// passes one by one, with the device's Forget after each turn of the other.
//
// Everything on the device is a copy of something in the stage. So after a
// context is lost, a new painter on a new device draws the same picture.
package paint
