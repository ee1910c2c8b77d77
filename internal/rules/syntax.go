package rules

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tfunwind/tfunwind/internal/words"
)

// mistake is something wrong at one line of a rules file.
type mistake struct {
	line  int
	cause string
}

func (m *mistake) Error() string { return m.cause }

func mistakeAt(line int, format string, args ...any) error {
	return &mistake{line, fmt.Sprintf(format, args...)}
}

// document gives the root of the file's one YAML document, or nil if the file is empty.
func document(data []byte) (*yaml.Node, error) {
	if len(data) > MaxBytes {
		return nil, mistakeAt(1, "the file is larger than %d MiB, the limit for a rules file", MaxBytes>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	var root *yaml.Node
	for stream := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var doc yaml.Node
		switch err := stream.Decode(&doc); {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, syntaxMistake(text, err)
		case len(doc.Content) == 0 || isNull(doc.Content[0]):
			continue
		case root != nil:
			return nil, mistakeAt(doc.Content[0].Line, "this is a second YAML document; a rules file has one, so remove the --- above")
		}
		root = doc.Content[0]
	}
}

var bareStar = regexp.MustCompile(`(^\s*-|[:\[,])\s*\*`)

// syntaxMistake words the library's error, with a hint for the slips that are common in rules files.
func syntaxMistake(text []byte, err error) error {
	bad, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return mistakeAt(1, "this is not valid YAML: %s", shorten(err.Error()))
	}
	lines := bytes.Split(text, []byte("\n"))
	if bad.Stage == yaml.ReaderStage { // its position is an offset in bytes
		before := text[:min(bad.Mark.Index, len(text))]
		return mistakeAt(1+bytes.Count(before, []byte("\n")), "this is not text: a rules file is YAML, in UTF-8 or UTF-16")
	}
	number := max(1, min(bad.Mark.Line, len(lines)))
	cause := shorten(bad.Message)
	switch line := lines[number-1]; {
	case bareStar.Match(line):
		cause = `a name that starts with * needs quotes, as in "*"`
	case bytes.HasPrefix(bytes.TrimLeft(line, " "), []byte("\t")):
		cause = "indent with spaces, not tabs"
	case isOpenEnded(bad.ContextMsg):
		// The parser notices a missing bracket or quote only further on.
		number, cause = bad.ContextMark.Line, cause+", "+bad.ContextMsg+" that starts here"
	}
	return mistakeAt(number, "this is not valid YAML: %s", cause)
}

func isOpenEnded(context string) bool {
	return strings.Contains(context, "flow sequence") || strings.Contains(context, "flow mapping") ||
		strings.Contains(context, "quoted scalar") || strings.Contains(context, "simple key")
}

// shorten keeps a huge value from flooding a message.
func shorten(text string) string { return words.Shorten(text, 100) }
