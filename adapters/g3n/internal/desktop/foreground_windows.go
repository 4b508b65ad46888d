//go:build cgo

package desktop

/*
#include <windows.h>

static BOOL getLock(DWORD *timeout) { return SystemParametersInfoW(SPI_GETFOREGROUNDLOCKTIMEOUT, 0, timeout, 0); }
static BOOL setLock(DWORD timeout) {
	return SystemParametersInfoW(SPI_SETFOREGROUNDLOCKTIMEOUT, 0, UIntToPtr(timeout), SPIF_SENDCHANGE);
}
*/
import "C"

// keepingForegroundLock runs start, and undoes its change to the time for which Windows keeps
// programs from taking the focus. GLFW sets that to 0 for the whole desktop until it is
// terminated, which it never is here.
func keepingForegroundLock(start func() error) error {
	before, known := ForegroundLock()
	defer func() {
		if after, _ := ForegroundLock(); known && after != before {
			SetForegroundLock(before)
		}
	}()
	return start()
}

// ForegroundLock reads that time.
func ForegroundLock() (milliseconds uint32, ok bool) {
	var timeout C.DWORD
	ok = C.getLock(&timeout) != 0
	return uint32(timeout), ok
}

// SetForegroundLock sets it, and reports whether Windows allowed that.
func SetForegroundLock(milliseconds uint32) bool { return C.setLock(C.DWORD(milliseconds)) != 0 }
