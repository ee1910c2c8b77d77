package rawjson

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestEqual(t *testing.T) {
	for _, c := range []struct {
		a, b Value
		want bool
	}{
		{`{"a": 1.0, "b": ["\u003c"]}`, `{"b":["<"],"a":1}`, true},
		{`{"a":null}`, `{"a":[],"b":{}}`, true},
		{`12345678901234567890`, `12345678901234567891`, false},
		{`{"a":1}`, `{"a":1,"b":2}`, false},
		{`"1"`, `1`, false},
		{`""`, `null`, false},
		{`false`, `true`, false},
		{`[1,2]`, `[2,1]`, false},
	} {
		if Equal(c.a, c.b) != c.want || Equal(c.b, c.a) != c.want {
			t.Errorf("Equal(%s, %s) is not %t", c.a, c.b, c.want)
		}
	}
}

// FuzzNarrow checks that what is cut off never held a difference.
func FuzzNarrow(f *testing.F) {
	f.Add(`{"a":1,"b":[1,2],"c":{"d":"e"}}`, `{"a":1,"b":[1],"c":{"d":"e"}}`)
	f.Add(`{"a":1,"b":2}`, `{"a":12,"b":2}`)
	f.Add(`{"a":1,"z":2}`, `{"a":1}`)
	f.Add(`{ "a": {"x": 1, "b": 2} }`, `{ "a": {"x": 1}, "b": {"b": 2} }`)
	f.Add(`{"a":"\",\"b\":1,","c":1}`, `{"a":"","b":1,"c":1}`)
	f.Add(`{}`, `{"a":1}`)
	f.Add(`{"a":1}`, `{"a":1}`)
	f.Fuzz(func(t *testing.T, a, b string) {
		before, after := Value(a), Value(b)
		for _, v := range []Value{before, after} {
			if !json.Valid([]byte(v)) || !v.IsObject() || v[len(v)-1] != '}' || len(v.Map()) != len(v.List()) {
				return
			}
		}
		was, is := Narrow(before, after)
		sorted := func(names []string) []string { return slices.Sorted(slices.Values(names)) }
		if !json.Valid([]byte(was)) || !json.Valid([]byte(is)) || !slices.Equal(sorted(Differences(was, is)), sorted(Differences(before, after))) {
			t.Errorf("%s and %s narrow to %s and %s", before, after, was, is)
		}
	})
}

// FuzzScan holds the scanner against the standard decoder.
func FuzzScan(f *testing.F) {
	f.Add(` {"a" : [1, -2.5e3, "x\\\\", {"\u0062\"":null}, [ ], true], "": {"]":"}"}} `)
	f.Add(`7`)
	var rebuild func(Value) any
	rebuild = func(v Value) any {
		object, list := map[string]any{}, []any{}
		for name, member := range v.Members() {
			object[name] = rebuild(member)
			list = append(list, object[name])
		}
		switch {
		case v.IsObject():
			return object
		case v.IsList():
			return list
		case v.IsString():
			return v.Text()
		}
		return json.RawMessage(v)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var want, got any
		if !utf8.ValidString(text) || json.Unmarshal([]byte(text), &want) != nil {
			return
		}
		v := Of([]byte(text))
		encoded, _ := json.Marshal(rebuild(v))
		if err := json.Unmarshal(encoded, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s reads as %v: %v", text, got, err)
		}
		v.Walk(func(_ []string, leaf Value) {
			if leaf.IsNull() || leaf.IsList() || leaf.IsObject() || Of([]byte(leaf)) != leaf {
				t.Errorf("%s has the leaf %s", text, leaf)
			}
		})
	})
}

func TestReadingValues(t *testing.T) {
	v := Of([]byte(` {"a":{"b":[false,{"c":true}]}, "n":1.5, "s":["x\n",null], "e":{ }, "z":null} `))
	var leaves []string
	v.Walk(func(steps []string, leaf Value) { leaves = append(leaves, strings.Join(steps, ".")+"="+leaf.Text()) })
	for fact, holds := range map[string]bool{
		"Of":      Of([]byte(`{"a":`)) == "",
		"Get":     v.Get("n") == "1.5" && v.Get("b") == "" && v.Get("s").Get("") == "" && Value("").Get("a") == "",
		"Texts":   slices.Equal(v.Get("s").Texts(), []string{"x\n", ""}) && v.Text() == "",
		"AnyTrue": v.AnyTrue() && !v.Get("s").AnyTrue(),
		"IsEmpty": v.Get("e").IsEmpty() && v.Get("z").IsEmpty() && !v.Get("s").IsEmpty() && !Value(`""`).IsEmpty(),
		"Walk":    slices.Equal(leaves, []string{"a.b=false", "a.b.c=true", "n=1.5", "s=x\n"}),
	} {
		if !holds {
			t.Errorf("%s is wrong", fact)
		}
	}
}

func TestNarrowKeepsOnlyTheMembersThatDiffer(t *testing.T) {
	if was, is := Narrow(`{"a":1,"b":[1,2],"c":3,"d":4}`, `{"a":1,"b":[1],"c":3,"d":4}`); was != `{"b":[1,2]}` || is != `{"b":[1]}` {
		t.Errorf("got %s and %s", was, is)
	}
}
