package paint

import "unsafe"

// bytesOf views items, which hold only numbers, as a device takes them. It saves
// copying every moving instance in every frame.
func bytesOf[T any](items []T) []byte {
	var item T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*int(unsafe.Sizeof(item)))
}
