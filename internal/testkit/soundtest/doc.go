// Package soundtest tries the real path of a sound, from a file through adapters/oto: into ALSA's file
// device, with the build tag "orrery_alsa", and into headless Chromium, with the tag "browser".
package soundtest
