package addr

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
)

// Step is one dotted part of an address or reference, with its key.
type Step struct {
	Name string
	Key  Key
}

// Parse reads the address of a resource instance.
func Parse(address string) (Instance, error) {
	steps, err := Split(address)
	if err != nil {
		return Instance{}, fmt.Errorf("%q is not a resource address: %w", address, err)
	}
	var a Instance
	end := 0
	for len(steps) > 2 && steps[0] == (Step{Name: "module"}) {
		a.Module = address[:end+len("module.")+len(steps[1].Name)+len(steps[1].Key)]
		end = len(a.Module) + 1
		steps = steps[2:]
	}
	if len(steps) == 3 && steps[0] == (Step{Name: "data"}) {
		a.Data, steps = true, steps[1:]
	}
	if len(steps) != 2 || steps[0].Key != "" || steps[0].Name == "module" {
		return Instance{}, fmt.Errorf("%q is not a resource address: it must end in TYPE.NAME", address)
	}
	a.Type, a.Name, a.Key = steps[0].Name, steps[1].Name, steps[1].Key
	return a, nil
}

// Split cuts an address or reference at its dots. With an error, it returns the steps read so far.
func Split(text string) ([]Step, error) {
	steps := make([]Step, 0, 4)
	for {
		end := strings.IndexFunc(text, func(r rune) bool { return !inName(r) })
		if end < 0 {
			end = len(text)
		}
		if end == 0 {
			return steps, errors.New("a name is missing")
		}
		key, err := leadingKey(text[end:])
		if err != nil {
			return steps, err
		}
		steps = append(steps, Step{text[:end], key})
		text = text[end+len(key):]
		if text == "" {
			return steps, nil
		}
		if text[0] != '.' {
			return steps, errors.New("a name has a character that Terraform does not allow")
		}
		text = text[1:]
	}
}

func inName(r rune) bool {
	if r < unicode.MaxASCII {
		return r == '_' || r == '-' || unicode.IsLetter(r) || unicode.IsDigit(r)
	}
	return unicode.In(r, unicode.L, unicode.M, unicode.N, unicode.Pc, unicode.Other_ID_Start, unicode.Other_ID_Continue)
}

func leadingKey(text string) (Key, error) {
	if !strings.HasPrefix(text, "[") {
		return "", nil
	}
	end := 1 + digits(text[1:])
	if strings.HasPrefix(text, `["`) {
		for end = 2; end < len(text) && text[end] != '"'; end++ {
			if text[end] == '\\' {
				end++
			}
		}
		end++
	}
	if end == 1 || end >= len(text) || text[end] != ']' {
		return "", errors.New(`a key must look like [0] or ["name"]`)
	}
	return Key(text[:end+1]), nil
}

// IntKey is the key of a count instance.
func IntKey(n int64) Key { return Key("[" + strconv.FormatInt(n, 10) + "]") }

// StringKey is the key of a for_each instance.
func StringKey(s string) Key { return Key("[" + Quote(s) + "]") }

// Quote writes s as an HCL string that holds no template.
func Quote(s string) string { return string(hclwrite.TokensForValue(cty.StringVal(s)).Bytes()) }

// JSON spells the key as a state's index_key does.
func (k Key) JSON() string {
	inner := strings.TrimSuffix(strings.TrimPrefix(string(k), "["), "]")
	text, err := strconv.Unquote(strings.NewReplacer("$${", "${", "%%{", "%{").Replace(inner))
	if err != nil {
		return inner
	}
	quoted, _ := json.Marshal(text) // a string always encodes
	return string(quoted)
}
