//go:build cgo && orrery_alsa && !(js || windows || darwin || android)

package oto

// #cgo pkg-config: alsa
// #include <alsa/asoundlib.h>
//
// static void ignore(const char *file, int line, const char *function, int err, const char *format, ...) {}
// static void hush(void) { snd_lib_error_set_handler(ignore); }
import "C"

// With no device ALSA prints dozens of lines by itself, which [Device.Err] says in one.
func init() { C.hush() }
