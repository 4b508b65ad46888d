#!/bin/sh
# Makes the fonts of this folder. It needs Debian's fonts-noto-core, fonts-noto-cjk and python3-fonttools.
set -eu
cd "$(dirname "$0")"
subset() { /usr/bin/python3 -m fontTools.subset --no-hinting --desubroutinize --notdef-outline --name-IDs=0,1,2,13,14 "$@"; }

subset /usr/share/fonts/truetype/noto/NotoSans-Regular.ttf --output-file=latin.ttf \
	--layout-features=kern,liga --text='AVTWabcdefghilnorstuvwé 0123456789().,!'
subset /usr/share/fonts/truetype/noto/NotoSansArabic-Regular.ttf --output-file=arabic.ttf \
	--text='مَرحبًا بالعالم سلام عدد لديك نقطة ١٢،'
subset /usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc --font-number=2 --output-file=chinese.otf \
	--layout-features= --drop-tables+=vhea,vmtx,VORG,BASE --text='你好世界开始游戏一二三，。「」'
/usr/bin/python3 -c '
from fontTools.ttLib import TTCollection, TTFont
both = TTCollection()
both.fonts = [TTFont(name, recalcTimestamp=False) for name in ("arabic.ttf", "chinese.otf")]
both.save("both.ttc")'

# A variable font of one letter: a bar that grows by a unit with each unit of weight.
/usr/bin/python3 -c '
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation
pen = TTGlyphPen(None)
pen.moveTo((0, 0))
for point in (0, 700), (100, 700), (100, 0):
    pen.lineTo(point)
pen.closePath()
bar, font = pen.glyph(), FontBuilder(1000)
font.setupGlyphOrder([".notdef", "l"])
font.setupCharacterMap({ord("l"): "l"})
font.setupGlyf({".notdef": bar, "l": bar})
font.setupHorizontalMetrics({".notdef": (200, 0), "l": (200, 0)})
font.setupHorizontalHeader(ascent=800, descent=-200)
font.setupNameTable({"familyName": "Bar", "styleName": "Thin"})
font.setupFvar([("wght", 100, 100, 900, "Weight")], [])
font.setupGvar({"l": [TupleVariation({"wght": (0, 1, 1)}, [(800 * moves, 0) for moves in (0, 0, 1, 1, 0, 1, 0, 0)])]})
font.save("variable.ttf")'
