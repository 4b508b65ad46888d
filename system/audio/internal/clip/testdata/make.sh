#!/bin/sh
# Makes the files beside it, with Debian's python3, vorbis-tools 1.4.2 and lame 3.100.
# Each holds sines of amplitude 0.5: 440 Hz, and in a stereo file 660 Hz on the right.
set -eu
cd "$(dirname "$0")"

# tone RATE SECONDS CHANNELS writes a WAV file.
tone() {
	python3 -c '
import math, struct, sys, wave
rate, seconds, channels = int(sys.argv[1]), float(sys.argv[2]), int(sys.argv[3])
with wave.open("tone.wav", "wb") as f:
    f.setparams((channels, 2, rate, 0, "NONE", ""))
    f.writeframes(b"".join(struct.pack("<h", round(16384 * math.sin(2 * math.pi * hz * i / rate)))
                           for i in range(round(rate * seconds)) for hz in (440, 660)[:channels]))
' "$@"
}

tone 44100 0.2 2
oggenc -Q -s 1 -q 2 -o short.ogg tone.wav
lame --quiet -b 96 --resample 44.1 --tt Tone --add-id3v2 tone.wav short.mp3
lame --quiet -b 96 --resample 44.1 -t tone.wav untagged.mp3
tone 16000 5.5 1
oggenc -Q -s 1 -q 8 -o long.ogg tone.wav
lame --quiet -V 7 --resample 16 tone.wav long.mp3
rm tone.wav
