package rules

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

// decoder fills a File from the nodes that the YAML library has parsed. A file is an entry, an entry maps
// keys to values, and a value can be a list of further entries. The library could fill the types too, but
// its messages speak of Go, and it forgets the lines that the checks in validate.go need.
type decoder struct {
	fileName string
	// budget is how many more bytes may be decoded. It stops aliases from multiplying the file.
	budget int
	// ids has the line of each id that the file gives.
	ids map[string]int
}

func (d *decoder) file(root *yaml.Node, f *File) error {
	if root.Kind != yaml.MappingNode || isTerraformJSON(root) {
		return mistakeAt(root.Line, "this is not a rules file, which is YAML with sections such as holds, unique and silence")
	}
	return d.entry(root, f, "")
}

// entry fills the struct that target points to from a mapping, and then checks it as a whole.
func (d *decoder) entry(n *yaml.Node, target any, section string) error {
	fields := reflect.ValueOf(target).Elem()
	keys := keysOf[fields.Type()]
	if n.Kind != yaml.MappingNode {
		return mistakeAt(n.Line, "an entry of %s must be a mapping; its keys are %s", section, strings.Join(keys, ", "))
	}
	e := entry{file: d.fileName, section: section, line: n.Line, lines: map[string]int{}}
	for pair := range slices.Chunk(n.Content, 2) {
		key, line := resolve(pair[0]).Value, pair[0].Line
		field := slices.Index(keys, key)
		if field < 0 {
			return mistakeAt(line, "%s", unknownKey(key, section, keys))
		}
		if first, twice := e.lines[key]; twice {
			return mistakeAt(line, "%s appears twice; the first is on line %d", key, first)
		}
		e.lines[key] = line
		if isNull(resolve(pair[1])) {
			continue
		}
		if err := d.value(pair[1], fields.Field(field).Addr().Interface(), key); err != nil {
			return err
		}
	}
	e.finish(target)
	return e.mistake
}

// value stores the value of key in the field that target points to.
func (d *decoder) value(n *yaml.Node, target any, key string) (err error) {
	switch field := target.(type) {
	case *string:
		if *field, err = d.text(n, key); err == nil && key == "id" {
			err = d.claimID(*field, n.Line)
		}
	case *Effect:
		*field, err = scalar(d, n, key, unchecked[Effect])
	case *Confidence:
		*field, err = scalar(d, n, key, unchecked[Confidence])
	case *Naming:
		*field, err = scalar(d, n, key, unchecked[Naming])
	case *Duplicates:
		*field, err = scalar(d, n, key, unchecked[Duplicates])
	case *Sought:
		*field, err = scalar(d, n, key, unchecked[Sought])
	case *Path:
		*field, err = scalar(d, n, key, parsePath)
	case *Chain:
		*field, err = scalar(d, n, key, parseChain)
	case *[]string:
		*field, err = oneOrMany(d, n, key, unchecked[string])
	case *Globs:
		*field, err = oneOrMany(d, n, key, parseGlob)
	case *Paths:
		*field, err = oneOrMany(d, n, key, parsePath)
	case *map[Path]string:
		*field, err = d.conditions(n, key)
	case *bool:
		if resolve(n).Kind != yaml.ScalarNode || n.Decode(field) != nil {
			err = mistakeAt(n.Line, "%s must be true or false", key)
		}
	case *int:
		if key == "version" && resolve(n).Value != "1" {
			return mistakeAt(n.Line, "version must be 1; this is a newer format, or not a rules file")
		}
		if *field, err = strconv.Atoi(resolve(n).Value); err != nil || *field < 0 {
			err = mistakeAt(n.Line, "%s must be a whole number, 0 or more", key)
		}
	default:
		err = d.entries(resolve(n), reflect.ValueOf(target).Elem(), key)
	}
	return err
}

// entries fills a slice of structs from a list.
func (d *decoder) entries(n *yaml.Node, slice reflect.Value, key string) error {
	if n.Kind != yaml.SequenceNode {
		return mistakeAt(n.Line, `%s must be a list: start each entry with "- "`, key)
	}
	slice.Set(reflect.MakeSlice(slice.Type(), len(n.Content), len(n.Content)))
	for i, item := range n.Content {
		if err := d.entry(resolve(item), slice.Index(i).Addr().Interface(), key); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) conditions(n *yaml.Node, key string) (map[Path]string, error) {
	if n = resolve(n); n.Kind != yaml.MappingNode {
		return nil, mistakeAt(n.Line, "%s must map attributes to values, as in {type: ingress}", key)
	}
	when := map[Path]string{}
	for pair := range slices.Chunk(n.Content, 2) {
		path, err := scalar(d, pair[0], key, parsePath)
		if err != nil {
			return nil, err
		}
		if _, twice := when[path]; twice {
			return nil, mistakeAt(pair[0].Line, "%s has %q twice", key, shorten(string(path)))
		}
		if when[path], err = d.text(pair[1], key); err != nil {
			return nil, err
		}
	}
	return when, nil
}

// parser turns the text of a key's value into a T, or says what is wrong with it.
type parser[T any] func(text, key string) (T, error)

func unchecked[T ~string](text, _ string) (T, error) { return T(text), nil }

// oneOrMany reads a list of scalars, or one scalar as a list of one.
func oneOrMany[T any](d *decoder, n *yaml.Node, key string, parse parser[T]) (values []T, err error) {
	items := []*yaml.Node{n}
	if list := resolve(n); list.Kind == yaml.SequenceNode {
		items = list.Content
	}
	values = make([]T, len(items))
	for i, item := range items {
		if values[i], err = scalar(d, item, key, parse); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func scalar[T any](d *decoder, n *yaml.Node, key string, parse parser[T]) (value T, err error) {
	text, err := d.text(n, key)
	if err != nil {
		return value, err
	}
	if value, err = parse(text, key); err != nil {
		return value, mistakeAt(n.Line, "%s: %v", key, err)
	}
	return value, nil
}

// text gives a scalar as it is written, so that 010 and no stay text.
func (d *decoder) text(n *yaml.Node, key string) (string, error) {
	value := resolve(n)
	switch d.budget -= len(value.Value) + 1; {
	case d.budget < 0:
		return "", mistakeAt(n.Line, "aliases repeat too much of the file; write the values out")
	case value.Kind != yaml.ScalarNode:
		return "", mistakeAt(n.Line, "%s has a list or a mapping where one value belongs; quote text that has {, [ or a colon", key)
	case isNull(value):
		return "", mistakeAt(n.Line, "%s has an empty value", key)
	}
	return value.Value, nil
}

func (d *decoder) claimID(id string, line int) error {
	if first, twice := d.ids[id]; twice {
		return mistakeAt(line, "two rules have the id %q; the first is on line %d", shorten(id), first)
	}
	d.ids[id] = line
	return nil
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }

// resolve follows an alias.
func resolve(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// keysOf has the YAML keys of File and of each type of entry, by field number.
// Fields that have no key must therefore come last.
var keysOf = collectKeys(reflect.TypeFor[File](), map[reflect.Type][]string{})

func collectKeys(entry reflect.Type, keys map[reflect.Type][]string) map[reflect.Type][]string {
	for field := range entry.Fields() {
		if key := field.Tag.Get("yaml"); key != "-" {
			keys[entry] = append(keys[entry], key)
		}
		if field.Type.Kind() == reflect.Slice && field.Type.Elem().Kind() == reflect.Struct {
			collectKeys(field.Type.Elem(), keys)
		}
	}
	return keys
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
