package serve

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"runtime"
	"strconv"
	"strings"
	"syscall"
)

// place is where a server listens, and what it may be called.
type place struct {
	name     string // the host that it was given
	hostPort string // for a browser on this machine
	loopback bool
}

func listen(address string) (net.Listener, place, error) {
	if runtime.GOARCH == "wasm" { // where net.Listen succeeds, on a network that nobody else can reach
		return nil, place{}, errors.New("a WebAssembly program cannot listen on a port; mount the inspector only in native builds")
	}
	host, port, err := net.SplitHostPort(address)
	if _, badPort := strconv.ParseUint(port, 10, 16); err != nil || badPort != nil {
		return nil, place{}, fmt.Errorf(`cannot listen on %q: give a port from 0 to 65535, as in ":7117" or "127.0.0.1:7117"`, address)
	}
	if host == "" {
		host = "127.0.0.1"
	}
	address = net.JoinHostPort(host, port)
	listener, err := net.Listen("tcp", address)
	if inUse(err) {
		return nil, place{}, fmt.Errorf("%s is in use, perhaps by another run of the game; stop that, or give another port, or port 0 for any that is free: %w", address, err)
	}
	if err != nil {
		return nil, place{}, fmt.Errorf("cannot listen on %s: %w", address, err)
	}
	return listener, placeOf(host, listener.Addr().(*net.TCPAddr).AddrPort()), nil
}

func inUse(err error) bool {
	const onWindows = syscall.Errno(10048) // WSAEADDRINUSE
	return errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, onWindows)
}

func placeOf(host string, bound netip.AddrPort) place {
	ip, shown := bound.Addr().Unmap(), host
	if ip.IsUnspecified() {
		shown = "127.0.0.1"
	}
	return place{name: host, hostPort: net.JoinHostPort(shown, strconv.Itoa(int(bound.Port()))), loopback: ip.IsLoopback()}
}

// answersTo reports whether a Host header means this server. A name that somebody else's DNS has
// pointed here does not. The port may be any, since a tunnel changes it.
func (p place) answersTo(header string) bool {
	host, _, err := net.SplitHostPort(header)
	if err != nil {
		host = strings.TrimSuffix(strings.TrimPrefix(header, "["), "]")
	}
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.IsLoopback() || !p.loopback
	}
	return strings.EqualFold(host, "localhost") || strings.EqualFold(host, p.name)
}
