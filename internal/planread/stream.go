package planread

import (
	"bytes"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// stream has the few moves that reading a plan token by token needs.
type stream struct{ *jsontext.Decoder }

// object calls member for each name of an object, which must consume the value. Null is an empty object.
func (s stream) object(member func(name string) error) error {
	return s.compound('{', '}', "an object", func() error {
		name, err := s.ReadToken()
		if err != nil {
			return err
		}
		return member(name.String())
	})
}

// list calls element for each element of an array. Null is an empty array.
func (s stream) list(element func() error) error { return s.compound('[', ']', "a list", element) }

func (s stream) compound(open, end jsontext.Kind, wanted string, next func() error) error {
	token, err := s.ReadToken()
	switch {
	case err != nil || token.Kind() == 'n':
		return err
	case token.Kind() != open:
		return s.unexpected(wanted)
	case s.StackDepth() > maxDepth:
		return errTooDeep
	}
	for s.PeekKind() != end {
		if err := next(); err != nil {
			return err
		}
	}
	_, err = s.ReadToken()
	return err
}

func (s stream) unexpected(wanted string) error {
	return fmt.Errorf("%s is not %s, so the file was edited; %s", s.StackPointer(), wanted, export)
}

func (s stream) text(into *string) error {
	token, err := s.ReadToken()
	if err != nil || token.Kind() == 'n' {
		return err
	}
	if token.Kind() != '"' {
		return s.unexpected("a string")
	}
	*into = token.String()
	return nil
}

func (s stream) texts(into *[]string) error {
	return s.list(func() error {
		*into = append(*into, "")
		return s.text(&(*into)[len(*into)-1])
	})
}

// skip passes over a value that is small enough to buffer, which is faster than SkipValue.
func (s stream) skip() error {
	_, err := s.ReadValue()
	return err
}

// skipLarge passes over a value of any size.
func (s stream) skipLarge() error {
	switch s.PeekKind() {
	case '[':
		return s.list(s.skipLarge)
	case '{':
		return s.object(func(name string) error {
			if name == "resources" {
				return s.skipElements()
			}
			return s.skipLarge()
		})
	}
	return s.skip()
}

func (s stream) skipElements() error {
	if s.PeekKind() == '[' {
		return s.list(s.skip)
	}
	return s.skip()
}

func (s stream) value(into *rawjson.Value) error {
	raw, err := s.ReadValue()
	if err != nil {
		return err
	}
	return keep(raw, into)
}

// mask keeps a value only if it may mark something.
func (s stream) mask(into *rawjson.Value) error {
	raw, err := s.ReadValue()
	if err != nil || !bytes.Contains(raw, []byte("true")) {
		return err
	}
	return keep(raw, into)
}

func keep(raw []byte, into *rawjson.Value) error {
	if tooDeep(raw) {
		return errTooDeep
	}
	if *into = rawjson.Value(raw); into.IsNull() {
		*into = ""
	}
	return nil
}

func tooDeep(raw []byte) bool {
	if bytes.Count(raw, []byte("{"))+bytes.Count(raw, []byte("[")) <= maxDepth {
		return false
	}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(raw), jsontext.AllowDuplicateNames(true))
	for decoder.StackDepth() <= maxDepth {
		if _, err := decoder.ReadToken(); err != nil {
			return false
		}
	}
	return true
}
