package approval

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// Digest is a short keyed hash, by which a value can be recognised but not read.
type Digest string

type key string

const digestBytes = 9

func (k key) text(text string) Digest {
	mac := hmac.New(sha256.New, []byte(k))
	mac.Write([]byte(text))
	return Digest(base64.RawURLEncoding.EncodeToString(mac.Sum(nil)[:digestBytes]))
}

func (k key) value(v rawjson.Value) Digest { return k.text(canonical(v)) }

// numberBits is the precision of Terraform's numbers.
const numberBits = 512

// canonical spells two values alike just where rawjson.Equal holds.
func canonical(v rawjson.Value) string {
	var parts []string
	switch {
	case v.IsEmpty():
		return "null"
	case v.IsString():
		return strconv.Quote(v.Text())
	case v.IsList():
		for _, element := range v.Members() {
			parts = append(parts, canonical(element))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case v.IsObject():
		for name, member := range v.Members() {
			if !member.IsEmpty() {
				parts = append(parts, strconv.Quote(name)+":"+canonical(member))
			}
		}
		slices.Sort(parts)
		return "{" + strings.Join(parts, ",") + "}"
	}
	if number, _, err := big.ParseFloat(string(v), 10, numberBits, big.ToNearestEven); err == nil {
		return number.Text('p', 0)
	}
	return string(v)
}
