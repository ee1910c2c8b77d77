package e2e

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
)

// instanceKeys stand for 0, 1 and 2 in a for_each, so that a name is the same under count.
var instanceKeys = []string{"a", "b", "c"}

func (r repeat) argument() string {
	switch r.by {
	case "count":
		return fmt.Sprint("count = ", r.n)
	case "for_each":
		var pairs []string
		for i, key := range instanceKeys[:r.n] {
			pairs = append(pairs, fmt.Sprint(key, " = ", i))
		}
		return "for_each = { " + strings.Join(pairs, ", ") + " }"
	}
	return ""
}

// number is the expression for an instance's number.
func (r repeat) number() string {
	return map[string]string{"": "0", "count": "count.index", "for_each": "each.value"}[r.by]
}

func (r repeat) firstKey() string {
	return map[string]string{"count": "[0]", "for_each": `["a"]`}[r.by]
}

// collect is the expression for a list of one attribute of the instances at an address.
func (r repeat) collect(address, attribute string, firstOnly bool) string {
	switch {
	case r.by == "" || firstOnly && r.n > 0:
		return "[" + address + r.firstKey() + "." + attribute + "]"
	case r.by == "count":
		return address + "[*]." + attribute
	}
	return "[for each_one in " + address + " : each_one." + attribute + "]"
}

func (b *block) address() string { return string(b.kind) + "." + b.label }

// addresses includes the rules that go with a group.
func (b *block) addresses() []string {
	if b.ports != nil {
		return []string{b.address(), "toy_rule." + b.label, "toy_rule." + b.label + "_list"}
	}
	return []string{b.address()}
}

func (b *block) firstInstance() string {
	address := b.address() + b.repeat.firstKey()
	if b.module.dir == "" {
		return address
	}
	return b.module.call() + b.module.repeat.firstKey() + "." + address
}

func (mod *module) call() string { return "module." + mod.label }

func (mod *module) qualify(addresses []string) []string {
	if mod.dir != "" {
		for i := range addresses {
			addresses[i] = mod.call() + "." + addresses[i]
		}
	}
	return addresses
}

// A writer turns a model into HCL. A reference adds the outputs, variables and locals that carry it.
type writer struct {
	root *module
	// body has each module's top-level blocks; inputs and waits go into its call.
	body, inputs, waits map[*module][]string
}

func (m *model) files() files {
	w := writer{m.modules[0], map[*module][]string{}, map[*module][]string{}, map[*module][]string{}}
	for _, b := range m.blocks {
		w.block(b)
	}
	config := files{}
	for _, mod := range slices.Backward(m.modules) { // the root last, since it gains the calls
		if mod != w.root {
			if len(w.body[mod]) == 0 {
				continue
			}
			w.call(mod)
		}
		for _, mv := range mod.moves {
			add(w.body, mod, hclBlock("moved", "from = "+mv.from, "to = "+mv.to))
		}
		for _, address := range mod.forgets {
			add(w.body, mod, hclBlock("removed", "from = "+address, "lifecycle { destroy = false }"))
		}
		config[path.Join(mod.dir, "main.tf")] = strings.Join(w.body[mod], "\n")
	}
	return config
}

func add(to map[*module][]string, mod *module, text string) {
	if !slices.Contains(to[mod], text) {
		to[mod] = append(to[mod], text)
	}
}

func (w writer) call(mod *module) {
	add(w.body, mod, `variable "number" {}`)
	body := []string{fmt.Sprintf(`source = "./%s"`, mod.dir), mod.repeat.argument(), "number = " + mod.repeat.number()}
	if waits := w.waits[mod]; len(waits) > 0 {
		body = append(body, "depends_on = ["+strings.Join(waits, ", ")+"]")
	}
	add(w.body, w.root, hclBlock(fmt.Sprintf("module %q", mod.label), append(body, w.inputs[mod]...)...))
}

func (w writer) block(b *block) {
	header := fmt.Sprintf("resource %q %q", b.kind, b.label)
	if b.kind == reader {
		header = fmt.Sprintf(`data "terraform_remote_state" %q`, b.label)
	}
	body := slices.Concat([]string{b.repeat.argument()}, w.arguments(b), []string{w.dependsOn(b), lifecycle(b)})
	add(w.body, b.module, hclBlock(header, body...))
	if b.ports != nil {
		key := map[string]string{"count": "[count.index]", "for_each": "[each.key]"}[b.repeat.by]
		add(w.body, b.module, hclBlock(fmt.Sprintf(`resource "toy_rule" %q`, b.label),
			b.repeat.argument(), fmt.Sprintf(`name = "%srule"`, b.namePrefix()), "port = 443", "group_id = "+b.address()+key+".id"))
	}
	if b.ports != nil && (b.repeat.by == "" || b.repeat.n > 0) {
		list := strings.ReplaceAll(fmt.Sprint(b.ports), " ", ", ")
		add(w.body, b.module, hclBlock(fmt.Sprintf(`resource "toy_rule" "%s_list"`, b.label), fmt.Sprint("count = ", len(b.ports)),
			fmt.Sprintf(`name = "%srule"`, b.namePrefix()), "port = "+list+"[count.index]", "group_id = "+b.address()+b.repeat.firstKey()+".id"))
	}
}

func (w writer) arguments(b *block) []string {
	var lists, ports []string
	for _, u := range b.uses {
		if list := w.use(b, u); u.route == throughDynamicBlock && b.kind == server {
			ports = append(ports, hclBlock(`dynamic "port"`, "for_each = "+list, "content { group_id = port.value }"))
		} else {
			lists = append(lists, list)
		}
	}
	uses := "concat(" + strings.Join(lists, ", ") + ")"
	if len(lists) == 0 {
		uses = "[]"
	} else if len(lists) == 1 {
		uses = lists[0]
	}
	moduleNumber := "${var.number}"
	if b.module == w.root {
		moduleNumber = "0"
	}
	name := fmt.Sprintf(`name = "%sv%d-%s-${%s + %d}"`, b.namePrefix(), b.name, moduleNumber, b.repeat.number(), b.shifted)
	note, forced := fmt.Sprint("note = ", b.note), strconv.Itoa(b.forced)
	value := "{ " + name + ", " + note + ", uses = " + uses + " }"

	switch b.kind {
	case group:
		return []string{name, note, "zone = " + forced, "peer_ids = " + uses}
	case server:
		return append([]string{name, note, "image = " + forced, "group_ids = " + uses}, ports...)
	case datum:
		return []string{"input = " + value, "triggers_replace = " + forced}
	default:
		return []string{`backend = "local"`, fmt.Sprintf("config = { path = %q }", emptyStateFile), "defaults = " + value}
	}
}

// usedAttribute is no id for terraform_data, so that nothing there looks like a hold.
var usedAttribute = map[kind]string{group: "id", datum: "input.name", reader: "defaults.name"}

// use returns the expression for a list of values, as seen from the user's module.
func (w writer) use(user *block, u use) string {
	if u.pinned != nil {
		return hclList(u.pinned)
	}
	name := fmt.Sprint("all", u.block.id)
	if u.firstOnly {
		name = fmt.Sprint("first", u.block.id)
	}
	list := u.block.repeat.collect(u.block.address(), usedAttribute[u.block.kind], u.firstOnly)
	if from, to := u.block.module, user.module; from != to {
		if from != w.root {
			add(w.body, from, fmt.Sprintf("output %q { value = %s }", name, list))
			list = "flatten(" + from.repeat.collect(from.call(), name, u.firstOnly) + ")"
		}
		if to != w.root {
			add(w.inputs, to, name+" = "+list)
			add(w.body, to, fmt.Sprintf("variable %q {}", name))
			list = "var." + name
		}
	}
	if u.route == throughLocal {
		add(w.body, user.module, fmt.Sprintf("locals { %s = %s }", name, list))
		return "local." + name
	}
	return list
}

// dependsOn can name only what is in the same module, so across modules it involves their calls.
func (w writer) dependsOn(b *block) string {
	if b.dependsOn == nil {
		return ""
	}
	target, other := b.dependsOn.address(), b.dependsOn.module
	if other != b.module && other != w.root {
		target = other.call()
	}
	if other != b.module && b.module != w.root {
		add(w.waits, b.module, target)
		return ""
	}
	return "depends_on = [" + target + "]"
}

func lifecycle(b *block) string {
	var body []string
	if b.createFirst {
		body = append(body, "create_before_destroy = true")
	}
	// The engine wants a trigger to be a managed resource of the same module, with an instance.
	if t := b.trigger; t != nil && t.module == b.module && t.kind != reader && b.kind != reader && (t.repeat.by == "" || t.repeat.n > 0) {
		body = append(body, "replace_triggered_by = ["+t.address()+"]")
	}
	if body == nil {
		return ""
	}
	return hclBlock("lifecycle", body...)
}

// hclBlock leaves out empty items.
func hclBlock(header string, items ...string) string {
	body := strings.Join(filter(items, func(item string) bool { return item != "" }), "\n")
	return header + " {\n  " + strings.ReplaceAll(body, "\n", "\n  ") + "\n}"
}

func hclList(ids []string) string { return `["` + strings.Join(ids, `", "`) + `"]` }
