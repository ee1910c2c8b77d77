package planread

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits, each far above what real plans need.
const (
	// MaxBytes is the size of a whole input.
	MaxBytes = 8 << 30
	// maxValueBytes is the size of one value that is kept: an object's attributes, or the configuration.
	maxValueBytes = 256 << 20
	// maxTextBytes is the amount of text that is no part of any JSON.
	maxTextBytes = 64 << 20
	maxDepth     = 500
)

// ErrTooLarge is the refusal of an input over MaxBytes.
var ErrTooLarge = limitError("the input is over the limit of 8 GiB")

var (
	errValueTooLarge = limitError("one value is over the limit of 256 MiB")
	errTooMuchText   = limitError("the text around the JSON is over the limit of 64 MiB")
	errTooDeep       = limitError("values are nested deeper than the limit of 500 levels")
)

type limitError string

func (e limitError) Error() string { return string(e) + "; check that it is a plan" }

const (
	zipMagic   = "PK\x03\x04"
	keptText   = 1 << 20 // enough to tell what a text without a plan is
	bufferSize = 64 << 10
)

// input finds JSON objects among log lines.
type input struct {
	source  io.Reader
	decoder *jsontext.Decoder
	// unread is what a decoder had buffered beyond the end of its object.
	unread []byte
	// position counts the bytes handed out, and start is where the decoder began.
	position, start int64
	// text is the beginning of all that lies outside JSON objects, and textBytes its whole length.
	text      []byte
	textBytes int
	// cutOff says that the input ends inside an object that had not shown what it is.
	cutOff bool
}

func newInput(r io.Reader) *input {
	decoded := transform.NewReader(bufio.NewReaderSize(r, bufferSize), unicode.BOMOverride(transform.Nop))
	return &input{source: decoded, decoder: new(jsontext.Decoder)}
}

// Read feeds the decoder, and stops it from buffering without end.
func (in *input) Read(buffer []byte) (int, error) {
	if in.position > MaxBytes {
		return 0, ErrTooLarge
	}
	if in.position-in.start-in.decoder.InputOffset() > maxValueBytes {
		return 0, errValueTooLarge
	}
	var err error
	n := copy(buffer, in.unread)
	if in.unread = in.unread[n:]; n == 0 {
		n, err = in.source.Read(buffer)
	}
	in.position += int64(n)
	return n, err
}

// skipText moves to the next opening brace.
func (in *input) skipText() error {
	for {
		if len(in.unread) == 0 {
			chunk := make([]byte, 4096)
			n, err := in.source.Read(chunk)
			if n == 0 && err != nil {
				return err
			}
			in.unread = chunk[:n]
		}
		text, _, found := bytes.Cut(in.unread, []byte("{"))
		if err := in.pass(len(text)); err != nil || found {
			return err
		}
	}
}

func (in *input) pass(n int) error {
	in.text = append(in.text, in.unread[:min(n, keptText-len(in.text))]...)
	in.unread = in.unread[n:]
	in.position += int64(n)
	if in.textBytes += n; in.textBytes > maxTextBytes {
		return errTooMuchText
	}
	return nil
}

// nextDocument returns the next JSON object, or io.EOF. Braces in log lines are passed over.
func (in *input) nextDocument() (*document, error) {
	for {
		if err := in.skipText(); err != nil {
			return nil, err
		}
		if rest := bytes.TrimLeft(in.unread[1:], " \t\r\n"); len(rest) > 0 && rest[0] != '"' && rest[0] != '}' {
			if err := in.pass(1); err != nil {
				return nil, err
			}
			continue
		}
		in.start = in.position
		in.decoder.Reset(in, jsontext.AllowDuplicateNames(true))
		doc := newDocument(in.decoder)
		err := doc.decode()
		in.takeBack()
		if err == nil {
			return doc, nil
		}
		var syntax *jsontext.SyntacticError
		if !errors.As(err, &syntax) || doc.kind() >= kindFragment {
			return nil, in.explain(err)
		}
		in.cutOff = errors.Is(err, io.ErrUnexpectedEOF)
	}
}

func (in *input) takeBack() {
	buffered := in.decoder.UnreadBuffer()
	in.position -= int64(len(buffered))
	in.unread = append(bytes.Clone(buffered), in.unread...)
}

// explain words a decoder's error afresh, since the original may quote a sensitive value.
func (in *input) explain(err error) error {
	var limit limitError
	var syntax *jsontext.SyntacticError
	switch {
	case errors.As(err, &limit):
		return limit
	case !errors.As(err, &syntax):
		return err
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the JSON is cut off before its end; " + export + " again, and copy all of it")
	case in.decoder.StackDepth() > maxDepth || strings.Contains(syntax.Err.Error(), "max depth"):
		return errTooDeep
	case strings.Contains(syntax.Err.Error(), "UTF-8"):
		return fmt.Errorf("the text is not UTF-8 at byte %d; %s, and do not convert it", in.start+syntax.ByteOffset, export)
	}
	return fmt.Errorf("the JSON is broken at byte %d: it is cut off, wrapped, edited or mixed with log lines; %s, straight to a file",
		in.start+syntax.ByteOffset, export)
}
