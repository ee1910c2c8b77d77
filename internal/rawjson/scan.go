package rawjson

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// These step through text that the reader has validated, and check nothing again. Every
// object of a plan passes through them, so a decoder here would show in the time of big plans.

// Of returns JSON text as a Value, or "" if it is not valid.
func Of(data []byte) Value {
	if !json.Valid(data) {
		return ""
	}
	return Value(bytes.TrimSpace(data))
}

// next skips spaces, commas and colons.
func (v Value) next(i int) int {
	for v[i] <= ' ' || v[i] == ',' || v[i] == ':' {
		i++
	}
	return i
}

// end returns the index after the value that starts at i.
func (v Value) end(i int) int {
	switch v[i] {
	case '"':
		for i++; v[i] != '"'; i++ {
			if v[i] == '\\' {
				i++
			}
		}
		return i + 1
	case '{', '[':
		for i = v.next(i + 1); !v.closes(i); {
			i = v.next(v.end(i))
		}
		return i + 1
	}
	for i < len(v) && v[i] > ' ' && v[i] != ',' && !v.closes(i) {
		i++
	}
	return i
}

func (v Value) closes(i int) bool { return v[i] == '}' || v[i] == ']' }

// name reads the member name at i, and returns it with the index of its value.
func (v Value) name(i int) (string, int) {
	end := v.end(i)
	return unquote(v[i:end]), v.next(end)
}

func unquote(quoted Value) string {
	if strings.IndexByte(string(quoted), '\\') < 0 {
		return string(quoted[1 : len(quoted)-1])
	}
	text, _ := jsontext.AppendUnquote(nil, []byte(quoted)) // a lone surrogate becomes U+FFFD
	return string(text)
}

// walk visits the leaves of the value that starts at i, and returns the index after it.
func (v Value) walk(i int, steps []string, visit func([]string, Value)) int {
	open := v[i]
	if open != '{' && open != '[' {
		end := v.end(i)
		if open != 'n' {
			visit(steps, v[i:end])
		}
		return end
	}
	for i = v.next(i + 1); !v.closes(i); i = v.next(i) {
		if open == '[' {
			i = v.walk(i, steps, visit)
		} else {
			name, at := v.name(i)
			i = v.walk(at, append(steps, name), visit)
		}
	}
	return i + 1
}

// Narrow cuts from two objects the leading and trailing members that they spell alike, so that
// all which differs is in what is left. An update mostly changes one attribute of sixty.
func Narrow(before, after Value) (was, is Value) {
	if !before.IsObject() || !after.IsObject() {
		return before, after
	}
	head, tail, limit := 0, 0, min(len(before), len(after))
	for _, step := range []int{64, 1} {
		for head+step <= limit && before[head:head+step] == after[head:head+step] {
			head += step
		}
	}
	for tail < limit-head && before[len(before)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	// The cuts fall at the starts of members. Up to the first, and from the second, the texts are the same.
	start, end := 1, after.next(1)
	for ; !after.closes(end) && end <= len(after)-tail; end = after.next(after.end(after.next(after.end(end)))) {
		if end < head {
			start = end
		}
	}
	enclose := func(members Value) Value { return "{" + Value(strings.TrimRight(string(members), ", \t\r\n")) + "}" }
	return enclose(before[start : end+len(before)-len(after)]), enclose(after[start:end])
}
