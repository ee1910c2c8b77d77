package rules

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"regexp"
	"sort"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// document gives the root of the file's one YAML document, or nil if the file is empty.
func document(data []byte) (*yaml.Node, *mistake) {
	if len(data) > MaxBytes {
		return nil, mistakeAt(1, "the file is larger than %d MiB, the limit for a rules file", MaxBytes>>20)
	}
	text := toUTF8(data)
	if m := checkText(text); m != nil {
		return nil, m
	}
	roots, err := documents(text)
	switch {
	case err != nil:
		return nil, syntaxMistake(text, err)
	case len(roots) == 0:
		return nil, nil
	case len(roots) > 1:
		return nil, mistakeAt(roots[1].Line, "this is a second YAML document; a rules file has one, so remove the --- above")
	}
	return roots[0], nil
}

// documents parses up to two documents that are not empty.
func documents(text []byte) ([]*yaml.Node, error) {
	var roots []*yaml.Node
	for stream := yaml.NewDecoder(bytes.NewReader(text)); len(roots) < 2; {
		var doc yaml.Node
		if err := stream.Decode(&doc); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if len(doc.Content) > 0 && !isNull(doc.Content[0]) {
			roots = append(roots, doc.Content[0])
		}
	}
	return roots, nil
}

// toUTF8 undoes what Windows tools do to text: PowerShell's > writes UTF-16.
func toUTF8(data []byte) []byte {
	var order binary.ByteOrder
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		order = binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		order = binary.BigEndian
	}
	if order != nil && len(data)%2 == 0 {
		units := make([]uint16, len(data)/2)
		for i := range units {
			units[i] = order.Uint16(data[2*i:])
		}
		data = []byte(string(utf16.Decode(units)))
	}
	return bytes.TrimPrefix(data, []byte("\uFEFF"))
}

func checkText(text []byte) *mistake {
	line := 1
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		switch {
		case r == '\n':
			line++
		case r == utf8.RuneError && size == 1, unicode.IsControl(r) && !unicode.IsSpace(r):
			return mistakeAt(line, "this is not text: a rules file is YAML, in UTF-8 or UTF-16")
		}
		text = text[size:]
	}
	return nil
}

var (
	yamlPrefix = regexp.MustCompile(`^yaml: (line \d+: )?`)
	bareStar   = regexp.MustCompile(`(^\s*-|[:\[,])\s*\*`)
)

// syntaxMistake finds the first line by which the error has appeared. The parser
// names the start of the enclosing block instead, or no line at all.
func syntaxMistake(text []byte, err error) *mistake {
	starts := []int{0}
	for line := range bytes.Lines(text) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	i := sort.Search(len(starts)-2, func(i int) bool {
		_, again := documents(text[:starts[i+1]])
		return again != nil && again.Error() == err.Error()
	})
	cause := yamlPrefix.ReplaceAllString(err.Error(), "")
	switch line := text[starts[i]:starts[i+1]]; {
	case bareStar.Match(line):
		cause = `a name that starts with * needs quotes, as in "*"`
	case bytes.HasPrefix(bytes.TrimLeft(line, " "), []byte("\t")):
		cause = "indent with spaces, not tabs"
	case strings.Contains(cause, "max depth"):
		cause = "it is nested too deeply"
	}
	return mistakeAt(i+1, "this is not valid YAML: %s", shorten(cause))
}

// shorten keeps a huge value from flooding a message.
func shorten(text string) string {
	const limit = 100
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}
