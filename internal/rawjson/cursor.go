package rawjson

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// cursor steps through JSON that is known to be valid, so it checks nothing: commas and colons
// count as space. Every object of a plan passes through here, and gjson takes half as long
// again to list or walk its members.
type cursor struct {
	text Value
	// at is the next byte to read.
	at int
}

// inside returns a cursor just after the opening bracket of an object or list.
func (v Value) inside() cursor { return cursor{text: v, at: 1} }

func isSpace(b byte) bool   { return b <= ' ' || b == ',' || b == ':' }
func isOpening(b byte) bool { return b == '{' || b == '[' }
func isClosing(b byte) bool { return b == '}' || b == ']' }

// peek moves over any space, and returns the byte that follows.
func (c *cursor) peek() byte {
	for isSpace(c.text[c.at]) {
		c.at++
	}
	return c.text[c.at]
}

// atMember reports whether another member follows, and not the closing bracket.
func (c *cursor) atMember() bool { return !isClosing(c.peek()) }

// name reads the name of an object's member.
func (c *cursor) name() string { return unquote(c.value()) }

// value reads one whole value.
func (c *cursor) value() Value {
	first := c.peek()
	start := c.at
	switch {
	case first == '"':
		c.at = endOfString(c.text, start)
	case isOpening(first):
		c.at = endOfBrackets(c.text, start)
	default:
		c.at = endOfWord(c.text, start)
	}
	return c.text[start:c.at]
}

// walk reads one value, and visits its leaves on the way.
func (c *cursor) walk(steps []string, visit func([]string, Value)) {
	first := c.peek()
	if !isOpening(first) {
		if leaf := c.value(); !leaf.IsNull() {
			visit(steps, leaf)
		}
		return
	}
	for c.at++; c.atMember(); {
		if first == '{' {
			c.walk(append(steps, c.name()), visit)
		} else {
			c.walk(steps, visit)
		}
	}
	c.at++
}

// Each of these takes the index of a value's first byte, and returns the index after its last.

func endOfString(text Value, i int) int {
	for i++; text[i] != '"'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return i + 1
}

func endOfBrackets(text Value, i int) int {
	i++
	for depth := 1; depth > 0; i++ {
		switch b := text[i]; {
		case b == '"':
			i = endOfString(text, i) - 1
		case isOpening(b):
			depth++
		case isClosing(b):
			depth--
		}
	}
	return i
}

// endOfWord is for a number, true, false or null.
func endOfWord(text Value, i int) int {
	for i < len(text) && !isSpace(text[i]) && !isClosing(text[i]) {
		i++
	}
	return i
}

func unquote(quoted Value) string {
	if strings.IndexByte(string(quoted), '\\') < 0 {
		return string(quoted[1 : len(quoted)-1])
	}
	text, _ := jsontext.AppendUnquote(nil, []byte(quoted)) // a lone surrogate becomes U+FFFD
	return string(text)
}
