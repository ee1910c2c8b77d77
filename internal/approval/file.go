package approval

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tfunwind/tfunwind/graph"
	"github.com/tfunwind/tfunwind/internal/addr"
)

const (
	version  = 1
	maxBytes = 256 << 20
)

// Write writes the shareable form of the approval.
func (a *Approval) Write(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(a.Shareable())
}

func decoded(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Starts reports whether a file that starts like this is an approval.
func Starts(head []byte) bool {
	text, _ := io.ReadAll(decoded(bytes.NewReader(head))) // the head may end within a character
	text = bytes.TrimLeft(text, "{ \t\r\n")
	return bytes.HasPrefix(text, []byte(`"tfunwind_approval"`)) || bytes.HasPrefix(text, []byte(`"tfunwind_stacks_approval"`))
}

// Read reads what Write wrote. The approval must then be opened.
func Read(r io.Reader) (*Approval, error) {
	data, err := io.ReadAll(io.LimitReader(decoded(r), maxBytes))
	if err != nil {
		return nil, err
	}
	var head struct {
		Version int `json:"tfunwind_approval"`
	}
	if json.Unmarshal(data, &head) == nil && head.Version > version {
		return nil, fmt.Errorf("the approval has version %d, and this tfunwind reads version %d; upgrade tfunwind", head.Version, version)
	}
	if bytes.Contains(data, []byte(`"tfunwind_stacks_approval"`)) {
		return nil, errors.New("this approval covers several stacks; give it to `tfunwind apply --stacks DIR`")
	}
	a := new(Approval)
	if err = json.Unmarshal(data, a); err == nil {
		err = a.validate()
	}
	if err != nil {
		return nil, fmt.Errorf("the approval is damaged (%w); make it again with `tfunwind approve PLAN`", err)
	}
	return a, nil
}

func (a *Approval) validate() error {
	if a.Version != version || a.Configuration.Whole == "" || a.State.Keyed && a.State.Lineage == "" {
		return errors.New("it lacks its version, its configuration or its state")
	}
	if a.Route != nil {
		if err := a.Route.validate(); err != nil {
			return err
		}
	}
	for _, c := range a.Changes {
		if _, err := addr.Parse(c.Address); err != nil {
			return err
		}
		for _, op := range c.Operations {
			if !slices.Contains([]graph.Action{graph.Create, graph.Update, graph.Delete, graph.Forget}, op.Action) {
				return fmt.Errorf("%s has an unknown action", c.Address)
			}
		}
	}
	return nil
}

// Token is the shareable form as one word, for a resume command. It has no order, since a resume works out its own.
func (a *Approval) Token() string {
	shared := a.Shareable()
	shared.Order, shared.Stages = nil, 0
	return pack(shared)
}

func pack[T *Approval | *Stacks](shared T) string {
	var packed bytes.Buffer
	writer := zlib.NewWriter(&packed)
	// These types always encode, and a buffer takes all.
	_ = json.NewEncoder(writer).Encode(shared)
	_ = writer.Close()
	return base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

// ReadToken reads what Token wrote. The approval must then be opened.
func ReadToken(token string) (*Approval, error) {
	data, err := unpack(token)
	if err != nil {
		return nil, err
	}
	return Read(data)
}

func unpack(token string) (io.Reader, error) {
	var data []byte
	reader, err := zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, bytes.NewReader([]byte(token))))
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(reader, maxBytes))
	}
	if err != nil {
		return nil, errors.New("the token is cut off or changed; copy the whole of the printed line")
	}
	return bytes.NewReader(data), nil
}
