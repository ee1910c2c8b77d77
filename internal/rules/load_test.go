package rules

import (
	"encoding/binary"
	"io"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"
)

const oneHold = "holds:\n  - held: acme_a\n    holders: acme_b\n    paths: a_id\n"

var mistakes = []struct{ name, text, want string }{
	{"indentation", oneHold + "   effect: soft\n", "5: this is not valid YAML: did not find expected"},
	{"tab", oneHold + "\teffect: soft\n", "5: this is not valid YAML: indent with spaces"},
	{"open list", oneHold + "    by: [id, name\n    note: x\n", "5: this is not valid YAML"},
	{"open quote", oneHold + "    note: \"x\n    error: y\n", "5: this is not valid YAML"},
	{"first line", "a: b: c\n", "1: this is not valid YAML: mapping values"},
	{"bare star", "\nholds:\n  - holders: *\n", "3: this is not valid YAML: a name that starts with * needs quotes"},
	{"bare glob", "\n\ntext: [*_note]\n\n", "3: this is not valid YAML: a name that starts with * needs quotes"},
	{"nesting", "\ntext: " + strings.Repeat("[", 20000), "2: this is not valid YAML: exceeded max depth"},
	{"binary", "\nPK\x03\x04", "2: this is not text"},
	{"latin-1", "\n\n# caf\xe9\n", "3: this is not text"},
	{"two documents", oneHold + "---\ntext: a\n", "6: this is a second YAML document"},
	{"HCL", "resource \"a\" \"b\" {\n}\n", "1: this is not a rules file"},
	{"plan", `{"format_version": "1.2", "resource_changes": []}`, "1: this is not a rules file"},
	{"state", `{"version": 4, "terraform_version": "1.15.5"}`, "1: this is not a rules file"},
	{"list", "# x\n- held: a\n", "2: this is not a rules file"},
	{"version", "\nversion: 2\n", "2: version must be 1"},
	{"version 0", "version: 0\n", "1: version must be 1"},
	{"near section", "hold: []\n", `1: unknown section "hold"; did you mean holds?`},
	{"far section", "services: {}\n", `1: unknown section "services"; the sections of a rules file are version, providers,`},
	{"near key", oneHold + "    efect: soft\n", `5: unknown key "efect" in holds; did you mean effect?`},
	{"far key", oneHold + "    attribute: x\n", `5: unknown key "attribute" in holds; its keys are id, held, by,`},
	{"key twice", oneHold + "    held: acme_c\n", "5: held appears twice; the first is on line 2"},
	{"section twice", oneHold + oneHold, "5: holds appears twice; the first is on line 1"},
	{"condition twice", "slow:\n  - when:\n      a: x\n      a[]: y\n", `4: when has "a" twice`},
	{"condition list", "slow:\n  - when: [a]\n", "2: when must map attributes to values"},
	{"no dash", "holds:\n  held: a\n", "2: holds must be a list"},
	{"scalar entry", "holds:\n  - a\n", "2: an entry of holds must be a mapping"},
	{"list for text", oneHold + "    note: [a]\n", "5: note has a list or a mapping where one value belongs"},
	{"null item", oneHold + "    by:\n      - id\n      -\n", "7: by has an empty value"},
	{"flag", oneHold + "    twins: maybe\n", "5: twins must be true or false"},
	{"one twin", oneHold + "    twins: true\n", "5: twins needs two or more paths"},
	{"effect", oneHold + "    effect: refused\n", `5: unknown effect "refused"; use one of hard, soft, detached, none`},
	{"confidence", oneHold + "    confidence: inferrd\n", `5: unknown confidence "inferrd"; did you mean inferred?`},
	{"unique effect", "unique:\n  - types: a\n    effect: hard\n", `3: unknown effect "hard"; use one of refused, silent, none`},
	{"no held", oneHold + "  - holders: a\n    paths: b\n", "5: this entry of holds needs held"},
	{"empty paths", "holds:\n  - held: a\n    holders: b\n    paths: []\n", "4: this entry of holds needs paths"},
	{"no types", "providers:\n  - scope: region\n", "2: this entry of providers needs types"},
	{"no key", "unique:\n  - types: a\n", "2: this entry of unique needs key"},
	{"no equal", "indirect:\n  - {held: a, holders: b}\n", "2: this entry of indirect needs equal"},
	{"half a pair", "indirect:\n  - equal:\n      - holder: a\n", "3: this entry of equal needs held"},
	{"no delay", "slow:\n  - {held: a, holders: b}\n", "2: this entry of slow needs delay"},
	{"no link", "inline:\n  - {parents: a, children: b}\n", "2: this entry of inline needs link"},
	{"no rules", "travel:\n  - groups: a\n", "2: this entry of travel needs rules"},
	{"no direction", "permissions:\n  - {types: a, group: g, protocol: p, peers: q}\n", "2: this entry of permissions needs exactly one of"},
	{"no outside types", "outside:\n  - lookup: a\n", "2: this entry of outside needs types"},
	{"no versions", "versioned:\n  - names: a.b\n", "2: this entry of versioned needs versions"},
	{"empty error", "passing_errors:\n  - in_use: [\"\"]\n", "2: in_use has an empty text"},
	{"regexp", "wrong_values:\n  - types: a\n    path: b\n    matches: (x\n", "4: matches is not a regular expression: missing closing )"},
	{"refers", "wrong_values:\n  - refers: a\n", `2: refers: "a" must be TYPE.ATTRIBUTE`},
	{"address for type", "holds:\n  - held: acme_a.main\n", `2: held: "acme_a.main" is not a resource type`},
	{"commas", "holds:\n  - held: a, b\n", `2: held: "a, b" is not a resource type`},
	{"dotted text", "text: a.b\n", `1: text: "a.b" is not one attribute's name`},
	{"empty step", oneHold + "    by: a..b\n", `5: by: "a..b" is not a path`},
	{"index", oneHold + "    by: a[0].b\n", `5: by: "a[0].b" has an index`},
	{"dotted index", oneHold + "    by: a.0.b\n", `5: by: "a.0.b" has an index`},
	{"bar outside key", oneHold + "    by: a|b\n", `5: by: "a|b" is not a path`},
	{"glued stars", oneHold + "    by: a**\n", `5: by: in "a**", ** must be a step of its own`},
	{"many stars", oneHold + "    by: a.**.**.**.**\n", `5: by: "a.**.**.**.**" has more than 3 ** steps`},
	{"chain", "indirect:\n  - equal:\n      - holder: a > b.id\n", `3: holder: "a > b.id" is not a chain`},
	{"chain path", "indirect:\n  - equal:\n      - holder: a > b.id > c.\n", `3: holder: "c." is not a path`},
	{"chain type", "indirect:\n  - equal:\n      - holder: a > b*.id > c\n", `3: holder: "b*" is not one resource type`},
	{"finding", "silence:\n  - address: a.b\n    finding: still_held\n", `3: unknown finding "still_held"; did you mean still-held?`},
	{"cycle", "silence:\n  - address: a.b\n    finding: cycle\n", "3: a cycle cannot be silenced"},
	{"no address", "silence:\n  - finding: still-held\n", "2: this entry of silence needs address"},
	{"type for address", "silence:\n  - finding: still-held\n    address: aws_vpc\n", `3: "aws_vpc" is not the address of a module`},
	{"bad key", "silence:\n  - finding: still-held\n    address: a.b[x]\n", `3: "a.b[x]" is not the address of a module`},
	{"id twice", oneHold + "    id: a\nunique:\n  - {id: a, types: b, key: c}\n", `7: two rules have the id "a"; the first is on line 5`},
	{"number", "unique:\n  - prefix_max: six\n", "2: prefix_max must be a whole number"},
	{"negative", "unique:\n  - prefix_max: -1\n", "2: prefix_max must be a whole number"},
	{"half a place", "providers:\n  - {types: a, place_from: urn}\n", "2: this entry of providers needs place_pattern"},
	{"kind effect", "kinds:\n  - {types: a, effect: none}\n", `2: unknown effect "none"; use one of hard, soft`},
	{"kind names", "kinds:\n  - {types: a, names: uniqe}\n", `2: unknown names "uniqe"; did you mean unique?`},
	{"flag effect", "delete_flags:\n  - {types: a, when: {b: c}}\n", "2: this entry of delete_flags needs effect"},
	{"no target", "logins:\n  - {types: a, link: b}\n", "2: this entry of logins needs targets"},
	{"no protocol", "protocols:\n  - ports: true\n", "2: this entry of protocols needs name"},
	{"field with no key", oneHold + "    \"-\": true\n", `5: unknown key "-" in holds`},
	{"alias loop", "text: &a [*a]\n", "1: text has a list or a mapping where one value belongs"},
	{"escape", "\"\\e[2J\": 1\n", `1: unknown section "\x1b[2J"`},
}

func TestMistakesNameTheirLine(t *testing.T) {
	for _, tt := range mistakes {
		t.Run(tt.name, func(t *testing.T) {
			_, err := Parse("r.yaml", []byte(tt.text))
			if err == nil || !strings.HasPrefix(err.Error(), "r.yaml:"+tt.want) {
				t.Errorf("got  %v\nwant r.yaml:%s…", err, tt.want)
			}
		})
	}
}

func TestLimits(t *testing.T) {
	bomb := "holds:\n  - &h {holders: b, paths: c, held: [" + strings.Repeat("acme_long_name,", 5000) + "]}\n" +
		strings.Repeat("  - *h\n", 5000)
	for want, text := range map[string]string{
		"larger than 4 MiB":       strings.Repeat("\n", MaxBytes+1),
		"aliases repeat too much": bomb,
	} {
		if _, err := Parse("r.yaml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func parse(t testing.TB, text string) *File {
	t.Helper()
	f, err := Parse("r.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestDefaultsAndShortForms(t *testing.T) {
	got := parse(t, `
version: 1
holds:
  - held: &both [a, b]
    holders: c
    paths: rule[].target[]
  - {held: *both, holders: d, effect: none}
unique:
  - {types: a, key: "x[]|y"}
  - {types: b, effect: none}
slow:
  - {holders: c, held: a, delay: later, when: {"net[].public": true}}
silence:
`)
	want := &File{
		Version: 1,
		Holds: []Hold{
			{ID: "holds/a/c", Held: Globs{"a", "b"}, Holders: Globs{"c"}, Paths: Paths{"rule.target"}, Effect: Hard, Confidence: Confirmed},
			{ID: "holds/a/d", Held: Globs{"a", "b"}, Holders: Globs{"d"}, Paths: Paths{Anywhere}, Effect: None, Confidence: Confirmed},
		},
		Unique: []Unique{{ID: "unique/a", Types: Globs{"a"}, Key: Paths{"x|y"}, Effect: Refused}, {ID: "unique/b", Types: Globs{"b"}, Effect: None}},
		Slow:   []Slow{{ID: "slow/a/c", Holders: Globs{"c"}, Held: Globs{"a"}, Delay: "later", When: map[Path]string{"net.public": "true"}}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestSilenceTakesAnyTarget(t *testing.T) {
	for _, address := range []string{"module.a", `module.a["x.y"].module.b`, "a.b", "module.a[0].a.b[1]", "data.a.b"} {
		f := parse(t, "silence:\n  - finding: still-held\n    address: "+address+"\n")
		if got := f.Silence[0].Address; got != address {
			t.Errorf("got %s, want %s", got, address)
		}
	}
}

func TestEncodings(t *testing.T) {
	crlf := "\uFEFF" + strings.ReplaceAll(oneHold, "\n", "\r\n")
	wide := func(order binary.AppendByteOrder) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune(crlf)) {
			data = order.AppendUint16(data, unit)
		}
		return string(data)
	}
	want := parse(t, oneHold)
	for _, text := range []string{crlf, wide(binary.LittleEndian), wide(binary.BigEndian), "---\n" + oneHold + "---\n"} {
		if got := parse(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %+v", text, got)
		}
	}
	for _, text := range []string{"", "# nothing yet\n", "---\n", "\uFEFF"} {
		if got := parse(t, text); !reflect.DeepEqual(got, &File{}) {
			t.Errorf("%q gives %+v", text, got)
		}
	}
}

func TestOverridePutsTheUserFirstInEverySection(t *testing.T) {
	builtin, user := all(t), all(t)
	builtin.Silence, user.Silence = []Silence{{Reason: "old"}}, []Silence{{Reason: "new"}}
	user.Holds = append(make([]Hold, 0, 1000), Hold{Note: "mine"})
	before := *builtin
	builtin.Override(user)
	for field, got := range reflect.ValueOf(*builtin).Fields() {
		if got.Kind() != reflect.Slice {
			continue
		}
		mine, old := reflect.ValueOf(*user).FieldByIndex(field.Index), reflect.ValueOf(before).FieldByIndex(field.Index)
		if got.Len() != mine.Len()+old.Len() || !reflect.DeepEqual(got.Slice(0, mine.Len()).Interface(), mine.Interface()) {
			t.Errorf("%s does not have the user's entries and then the others", field.Name)
		}
	}
	if user.Holds[:2][1].Held != nil {
		t.Error("Override wrote into the user's list")
	}
}

func FuzzParse(f *testing.F) {
	for _, tt := range mistakes {
		if len(tt.text) < 1000 {
			f.Add([]byte(tt.text))
		}
	}
	f.Add([]byte(oneHold))
	f.Add([]byte("kinds: [{types: a, effect: soft, names: unique}]\ndelete_flags: [{types: a, when: {b: c}, effect: kept}]\n" +
		"logins: [{types: a, targets: b, link: c}]\nunique: [{id: u, types: a, key: b, prefix_max: 6, reserved_unless: {c: d}}]\n"))
	form := regexp.MustCompile(`^r:[1-9]\d*: \S.*$`)
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Parse("r", data)
		if err != nil {
			if !form.MatchString(err.Error()) {
				t.Fatalf("the error is not one line of name:LINE: cause: %q", err)
			}
			return
		}
		for _, typ := range append(file.namedTypes(), "") {
			if err := file.Describe(io.Discard, typ); err != nil {
				t.Fatalf("describing %q: %v", typ, err)
			}
		}
	})
}

// Stored rules files must keep loading. From v4.0.0-rc.7 on, the YAML library refuses these.
func TestLooseYAMLLoads(t *testing.T) {
	f := parse(t, "providers: [{types: a, ignore: -}]\ntext: [b]#comment\n")
	if f.Providers[0].Ignore != "-" || !reflect.DeepEqual(f.Text, Globs{"b"}) {
		t.Errorf("got %+v", f)
	}
}

func TestAUsersIdentitiesComeLast(t *testing.T) {
	f := parse(t, "identities: id")
	f.Override(parse(t, "identities: urn"))
	if got := f.By(nil); !reflect.DeepEqual(got, Paths{"id", "urn"}) {
		t.Errorf("got %v", got)
	}
}
