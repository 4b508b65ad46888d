package save

import (
	"errors"
	"syscall"
)

// isBusy reports whether err may pass once another program closes the file.
func isBusy(err error) bool {
	const sharingViolation, lockViolation syscall.Errno = 32, 33
	return errors.Is(err, syscall.ERROR_ACCESS_DENIED) || errors.Is(err, sharingViolation) || errors.Is(err, lockViolation)
}
