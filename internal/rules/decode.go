package rules

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// decoder fills the format's types from YAML nodes. The library's own decoder
// speaks of Go types, and forgets the lines that validation needs.
type decoder struct {
	// budget is how many more bytes may be decoded. It stops aliases from multiplying the file.
	budget int
	name   string
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }

func resolve(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// decode stores the value of key in v. It goes no deeper than the format's types do.
func (d *decoder) decode(n *yaml.Node, v reflect.Value, key string) *mistake {
	line := n.Line
	n = resolve(n)
	if d.budget -= len(n.Value) + 1; d.budget < 0 {
		return mistakeAt(line, "aliases repeat too much of the file; write the values out")
	}
	switch v.Kind() {
	case reflect.Struct:
		return d.entry(n, v, key)
	case reflect.Slice:
		return d.list(n, v, key)
	case reflect.Map:
		return d.conditions(n, v, key)
	case reflect.Bool:
		if n.Kind != yaml.ScalarNode || n.Decode(v.Addr().Interface()) != nil {
			return mistakeAt(line, "%s must be true or false", key)
		}
	case reflect.Int:
		if key == "version" && n.Value != "1" {
			return mistakeAt(line, "version must be 1; this is a newer format, or not a rules file")
		}
		if n.Decode(v.Addr().Interface()) != nil || v.Int() < 0 {
			return mistakeAt(line, "%s must be a whole number, 0 or more", key)
		}
	default:
		if n.Kind != yaml.ScalarNode {
			return mistakeAt(line, "%s has a list or a mapping where one value belongs; quote text that has {, [ or a colon", key)
		}
		if isNull(n) {
			return mistakeAt(line, "%s has an empty value", key)
		}
		v.SetString(n.Value)
		if err := checkScalar(v.Addr().Interface(), key); err != nil {
			return mistakeAt(line, "%s: %v", key, err)
		}
	}
	return nil
}

func (d *decoder) list(n *yaml.Node, v reflect.Value, key string) *mistake {
	items := n.Content
	if n.Kind != yaml.SequenceNode {
		if v.Type().Elem().Kind() == reflect.Struct {
			return mistakeAt(n.Line, `%s must be a list: start each entry with "- "`, key)
		}
		items = []*yaml.Node{n}
	}
	v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
	for i, item := range items {
		if m := d.decode(item, v.Index(i), key); m != nil {
			return m
		}
		if v.Type() == reflect.TypeFor[Globs]() {
			if err := checkGlob(v.Index(i).String(), key); err != nil {
				return mistakeAt(item.Line, "%s: %v", key, err)
			}
		}
	}
	return nil
}

func (d *decoder) conditions(n *yaml.Node, v reflect.Value, key string) *mistake {
	if n.Kind != yaml.MappingNode {
		return mistakeAt(n.Line, "%s must map attributes to values, as in {type: ingress}", key)
	}
	when := map[Path]string{}
	for pair := range slices.Chunk(n.Content, 2) {
		var path Path
		var value string
		if m := d.decode(pair[0], reflect.ValueOf(&path).Elem(), key); m != nil {
			return m
		}
		if _, twice := when[path]; twice {
			return mistakeAt(pair[0].Line, "%s has %q twice", key, shorten(string(path)))
		}
		if m := d.decode(pair[1], reflect.ValueOf(&value).Elem(), key); m != nil {
			return m
		}
		when[path] = value
	}
	v.Set(reflect.ValueOf(when))
	return nil
}

// entry decodes one entry of a section, or the whole file where section is "".
func (d *decoder) entry(n *yaml.Node, v reflect.Value, section string) *mistake {
	keys := keysOf(v.Type())
	switch {
	case section == "" && (n.Kind != yaml.MappingNode || isTerraformJSON(n)):
		return mistakeAt(n.Line, "this is not a rules file, which is YAML with sections such as holds, unique and silence")
	case n.Kind != yaml.MappingNode:
		return mistakeAt(n.Line, "an entry of %s must be a mapping; its keys are %s", section, strings.Join(keys, ", "))
	}
	lines := map[string]int{}
	for pair := range slices.Chunk(n.Content, 2) {
		key, line := resolve(pair[0]).Value, pair[0].Line
		field := slices.Index(keys, key)
		if field < 0 {
			return mistakeAt(line, "%s", unknownKey(key, section, keys))
		}
		if first, twice := lines[key]; twice {
			return mistakeAt(line, "%s appears twice; the first is on line %d", key, first)
		}
		lines[key] = line
		if isNull(resolve(pair[1])) {
			continue
		}
		if m := d.decode(pair[1], v.Field(field), key); m != nil {
			return m
		}
	}
	e := entry{file: d.name, section: section, line: n.Line, lines: lines}
	e.finish(v.Addr().Interface())
	return e.mistake
}

// keysOf lists a type's YAML keys, by field number. Fields with no key come last.
func keysOf(t reflect.Type) []string {
	keys := make([]string, t.NumField())
	for i := range keys {
		keys[i] = t.Field(i).Tag.Get("yaml")
	}
	return slices.DeleteFunc(keys, func(key string) bool { return key == "-" })
}

// isTerraformJSON spots a plan, a state or a schema that was given in place of the rules.
func isTerraformJSON(n *yaml.Node) bool {
	for pair := range slices.Chunk(n.Content, 2) {
		if key := pair[0].Value; key == "format_version" || key == "terraform_version" {
			return true
		}
	}
	return false
}

func unknownKey(key, section string, keys []string) string {
	what, all := fmt.Sprintf("unknown key %q in %s", shorten(key), section), "its keys"
	if section == "" {
		what, all = fmt.Sprintf("unknown section %q", shorten(key)), "the sections of a rules file"
	}
	if near := nearest(key, keys); len(near) > 0 {
		return fmt.Sprintf("%s; did you mean %s?", what, near[0])
	}
	return fmt.Sprintf("%s; %s are %s", what, all, strings.Join(keys, ", "))
}
