# shellcheck shell=sh
# What the scripts beside this one share. Source it from the repository's root.

say() { printf 'orrery: %s\n' "$*" >&2; }
fail() { say "$@"; exit 1; }
have() { command -v "$1" >/dev/null 2>&1; }

have go || fail "Go is not on PATH; install version $(sed -n 's/^go //p' go.mod) or later from https://go.dev/dl/"

# Only on Linux can a display be missing, and Xvfb stand in for it.
headless() { [ "$(uname -s)" = Linux ] && [ -z "${DISPLAY:-}" ]; }

# on_xvfb COMMAND... runs a command on a virtual display of its own. Without
# -noreset, the server drops new connections each time its last client leaves.
on_xvfb() {
	have xvfb-run || fail "there is no display, and no xvfb-run to make one; install Xvfb and xauth"
	xvfb-run -a -s '-screen 0 1920x1080x24 -noreset' "$@"
}

# on_desktop COMMAND... is on_xvfb with a window manager, which ends with the display.
on_desktop() {
	# shellcheck disable=SC2016 # the inner shell expands these
	on_xvfb sh -c '
		openbox --sm-disable >/dev/null 2>&1 &
		for _ in $(seq 300); do
			xdotool get_num_desktops >/dev/null 2>&1 && exec "$@"
			sleep 0.1
		done
		echo "orrery: openbox did not start" >&2
		exit 1' sh "$@"
}

# for_windows COMMAND... runs a command for which Go builds Windows programs, with cgo.
for_windows() { env GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC=x86_64-w64-mingw32-gcc "$@"; }

# for_browser COMMAND... runs a command for which Go builds WebAssembly for a web page.
for_browser() { env GOOS=js GOARCH=wasm CGO_ENABLED=0 "$@"; }

# need GROUP... installs the missing Debian or Ubuntu packages of these groups:
# build (to compile g3n), draw (OpenGL), xvfb (a virtual display), keys (to press them),
# sound (to compile for ALSA), glsl (to check shaders), desktop (a window manager), mingw (to compile for Windows),
# wine (to run that), browser (Chromium).
need() {
	packages=
	for group; do
		case $group in
		build) packages="$packages gcc libc6-dev libgl-dev libx11-dev libxcursor-dev libxi-dev libxinerama-dev libxrandr-dev libxxf86vm-dev" ;;
		draw) packages="$packages libgl1-mesa-dri libglx-mesa0" ;;
		xvfb) packages="$packages xvfb xauth" ;;
		sound) packages="$packages libasound2-dev pkg-config" ;;
		glsl) packages="$packages glslang-tools" ;;
		keys) packages="$packages xdotool" ;;
		desktop) packages="$packages openbox x11-utils" ;;
		mingw) packages="$packages gcc-mingw-w64-x86-64-win32" ;;
		wine) packages="$packages wine wine64 libgl1" ;;
		browser) packages="$packages chromium" ;;
		*) fail "no group of packages is called '$group'" ;;
		esac
	done

	if [ "$(uname -s)" != Linux ]; then
		say "system packages are installed only on Debian and Ubuntu. Here you need a C compiler:" \
			"on macOS 'xcode-select --install', on Windows MinGW-w64."
		return
	elif ! have dpkg-query || ! have apt-get; then
		say "system packages are installed only on Debian and Ubuntu." \
			"If the next step fails, install this system's equivalents of:$packages"
		return
	fi

	missing=
	arch=$(dpkg --print-architecture)
	for package in $packages; do
		dpkg-query -W -f '${db:Status-Status} ${Architecture}\n' "$package" 2>/dev/null |
			grep -Eqx "installed ($arch|all)" || missing="$missing $package"
	done
	[ -n "$missing" ] || return 0

	sudo=
	if [ "$(id -u)" -ne 0 ]; then
		have sudo || fail "system packages are missing, and there is no sudo. As root, run: apt-get update && apt-get install$missing"
		sudo=sudo
	fi
	say "installing missing system packages with ${sudo:+sudo }apt-get:$missing"
	# One broken source fails the update, though the others may have all we need.
	$sudo apt-get update -qq || say "apt-get update failed; trying with the package lists already here"
	# shellcheck disable=SC2086 # a word for each package
	$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends --no-remove \
		-o DPkg::Lock::Timeout=120 $missing ||
		fail "could not install them. As root, run: apt-get update && apt-get install$missing"
}

# need_sound has later go commands build adapters/oto with ALSA, where this machine can. A
# -tags of the user's own comes later, and so counts instead.
need_sound() {
	[ "$(uname -s)" = Linux ] || return 0
	(need sound) || say "going on without sound"
	if have pkg-config && pkg-config --exists alsa; then
		GOFLAGS="-tags=orrery_alsa $(go env GOFLAGS)"
		export GOFLAGS
	fi
}

# need_browser installs Chromium, unless there is a browser by a name that internal/testkit/browser tries.
need_browser() {
	[ -n "${ORRERY_BROWSER:-}" ] || have chromium || have chromium-browser || have google-chrome ||
		have google-chrome-stable || need browser
}
