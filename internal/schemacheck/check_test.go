package schemacheck

import (
	"slices"
	"strings"
	"testing"

	"github.com/tfunwind/tfunwind/internal/rules"
)

const schemas = `{"format_version": "1.0", "provider_schemas": {"example.com/acme/acme": {"resource_schemas": {
  "acme_net": {"block": {"attributes": {"id": {"type": "string"}, "name": {"type": "string"}}}},
  "acme_vm": {"block": {
    "attributes": {
      "tags": {"type": ["map", "string"]},
      "extra": {"type": "dynamic"},
      "rule": {"type": ["set", ["object", {"peers": ["list", "string"], "protocol": "string"}]]},
      "disks": {"nested_type": {"nesting_mode": "map", "attributes": {"size": {"type": "number"}}}}
    },
    "block_types": {"nic": {"nesting_mode": "list", "block": {"attributes": {"net_id": {"type": "string"}}}}}
  }}
}}}}`

func check(t *testing.T, text string) Result {
	t.Helper()
	f, err := rules.Parse("r.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	result, err := Check(f, strings.NewReader(schemas))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestRightRulesPass(t *testing.T) {
	got := check(t, `
holds:
  - held: [acme_net, acme_old, other_net]
    by: name
    holders: [acme_vm, "*"]
    paths: [nic.net_id, "**.net_id", "n*.net_id", rule.peers, tags.any, disks.root.size, extra.a.b, "**"]
unique:
  - {types: acme_*, key: name}
versioned:
  - {names: acme_old, versions: before 2}
`)
	if got.Checked != 13 || !slices.Equal(got.Skipped, []string{"other"}) || got.Problems != nil {
		t.Errorf("got %+v", got)
	}
}

func TestEachWrongNameIsFound(t *testing.T) {
	const pair = "indirect: [{held: acme_net, holders: acme_vm, "
	for text, want := range map[string]string{
		`holds: [{held: acme_nett, by: id, holders: acme_vm, paths: nic}]`:                            "acme_nett: there is no such resource type (in holds)",
		`holds: [{held: acme_net, holders: acme_vm, paths: nic.id}]`:                                  "acme_vm.nic.id: there is no such attribute (in holds)",
		`holds: [{held: acme_net, holders: acme_vm, paths: "**.x"}]`:                                  "acme_vm.**.x:",
		`holds: [{held: acme_net, holders: acme_*, paths: x}]`:                                        "acme_*.x:",
		`holds: [{held: acme_net, holders: [acme_vm, acme_net], paths: nic}]`:                         "acme_net.nic:",
		`holds: [{held: acme_net, holders: acme_vm, paths: disks.size.x}]`:                            "acme_vm.disks.size.x:",
		`holds: [{held: acme_net, by: x, holders: acme_vm, paths: nic}]`:                              "acme_net.x:",
		`holds: [{held: acme_net, unless: x, holders: acme_vm, paths: nic}]`:                          "acme_net.x:",
		`providers: [{types: acme_*, scope: x}]`:                                                      "acme_*.x:",
		pair + `when: {x: y}, equal: [{holder: nic, held: id}]}]`:                                     "acme_vm.x:",
		pair + `equal: [{holder: nic > acme_net.id > x, held: id}]}]`:                                 "acme_net.x:",
		`unique: [{types: acme_net, key: name|x}]`:                                                    "acme_net.x:",
		`slow: [{held: acme_x*, holders: acme_vm, delay: d}]`:                                         "acme_x*:",
		`inline: [{parents: acme_net, children: acme_vm, link: nic, same: name}]`:                     "acme_vm.name:",
		`permissions: [{types: acme_vm, blocks: rule, group: nic, protocol: protocol, peers: x}]`:     "acme_vm.rule.x:",
		`travel: [{groups: acme_net, rules: acme_vm, paths: x}]`:                                      "acme_vm.x:",
		`wrong_values: [{types: acme_vm, path: nic.net_id, matches: a, wants: a, given: b, use: x}]`:  "acme_vm.nic.x:",
		`wrong_values: [{types: acme_vm, path: nic, refers: acme_net.x, wants: a, given: b, fix: c}]`: "acme_net.x:",
		`kinds: [{types: acme_*, except: acme_x}]`:                                                    "acme_x:",
		`delete_flags: [{types: acme_net, when: {x: y}, effect: kept}]`:                               "acme_net.x:",
		`logins: [{types: acme_vm, targets: acme_net, link: x}]`:                                      "acme_vm.x:",
		`unique: [{types: acme_net, key: name, reserved_unless: {x: y}}]`:                             "acme_net.x:",
		`unique: [{types: acme_net, key: name, alone_if: {x: y}}]`:                                    "acme_net.x:",
		pair + `held_when: {x: y}, equal: [{holder: nic, held: id}]}]`:                                "acme_net.x:",
		`outside: [{types: acme_net, lookup: "ls {arn}"}]`:                                            "acme_net.arn:",
	} {
		if got := check(t, text).Problems; len(got) != 1 || !strings.HasPrefix(got[0], want) {
			t.Errorf("%s\ngot %q, want %q", text, got, want)
		}
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	for _, text := range []string{"", "[]", "null", "holds:", `{"format_version": "1.2", "resource_changes": []}`} {
		_, err := Check(&rules.File{}, strings.NewReader(text))
		if err == nil || !strings.Contains(err.Error(), "providers schema -json") {
			t.Errorf("%q gives %v", text, err)
		}
	}
}
