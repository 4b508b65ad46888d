//go:build cgo

package g3n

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
	before, known := foregroundLock()
	defer func() {
		if after, _ := foregroundLock(); known && after != before {
			setForegroundLock(before)
		}
	}()
	return start()
}

func foregroundLock() (milliseconds uint32, ok bool) {
	var timeout C.DWORD
	ok = C.getLock(&timeout) != 0
	return uint32(timeout), ok
}

func setForegroundLock(milliseconds uint32) bool { return C.setLock(C.DWORD(milliseconds)) != 0 }
