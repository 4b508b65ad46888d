package replay

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// more begins a line that goes on with the text of the line above.
	more = "more"
	// textPerLine is in bytes. Even with each of them escaped, a line stays within a reader's limit.
	textPerLine = 4096
)

// appendText appends text in quotes. A long one, as from the clipboard, goes on in further lines.
func appendText(buf []byte, text string) []byte {
	start := 0
	for i := range text {
		if i-start >= textPerLine {
			buf = append(strconv.AppendQuote(buf, text[start:i]), "\n"+more+" "...)
			start = i
		}
	}
	return strconv.AppendQuote(buf, text[start:])
}

func unquote(word string) (string, error) {
	if !utf8.ValidString(word) {
		return "", errors.New("the text is not in UTF-8; save the file in that encoding")
	}
	text, err := strconv.Unquote(word)
	if err != nil || word[0] != '"' {
		return "", fmt.Errorf(`%.40q is not a text; want double quotes and Go's escapes, as in "a \"b\"\n"`, word)
	}
	return text, nil
}

// scanLine is [bufio.ScanLines] for which a lone CR also ends a line.
func scanLine(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
	if loneCR := end >= 0 && end+1 < len(data) && data[end] == '\r' && data[end+1] != '\n'; loneCR {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}

// split returns the words of a line, up to its comment. A text is one word, with its quotes.
func split(line string) (words []string) {
	for {
		line = strings.TrimLeftFunc(line, unicode.IsSpace)
		if line == "" || line[0] == '#' {
			return words
		}
		word := firstWord(line)
		words, line = append(words, word), line[len(word):]
	}
}

func firstWord(line string) string {
	if line[0] == '"' {
		if quoted, err := strconv.QuotedPrefix(line); err == nil {
			return quoted
		}
		return line // for unquote to complain of
	}
	if end := strings.IndexFunc(line, func(r rune) bool { return r == '#' || unicode.IsSpace(r) }); end >= 0 {
		return line[:end]
	}
	return line
}
