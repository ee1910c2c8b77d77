// Package addr parses, orders and compares Terraform resource addresses.
package addr

import (
	"cmp"
	"strings"
)

// Key is an instance key as an address spells it: `[2]`, `["a"]`, or "" for none.
type Key string

// Block names a resource block in the configuration: an address with no keys.
type Block string

// Instance is the address of one resource instance.
type Instance struct {
	// Module is the module instance, such as `module.zone["a"]`; "" is the root.
	Module string
	Data   bool
	Type   string
	Name   string
	Key    Key
}

// String spells the address as Terraform does.
func (a Instance) String() string { return a.Resource() + string(a.Key) }

// Resource is the address without its last key: the block within one module instance.
func (a Instance) Resource() string { return Join(a.Module, a.local()) }

// Block is the address with no keys at all, as the state's dependencies spell it.
func (a Instance) Block() Block { return Block(Join(Static(a.Module), a.local())) }

func (a Instance) local() string {
	if a.Data {
		return "data." + a.Type + "." + a.Name
	}
	return a.Type + "." + a.Name
}

// Join puts a name inside a module.
func Join(module, name string) string {
	if module == "" {
		return name
	}
	return module + "." + name
}

// Static removes every key from an address.
func Static(address string) string {
	if !strings.Contains(address, "[") {
		return address
	}
	steps, err := Split(address)
	if err != nil {
		return address
	}
	names := make([]string, len(steps))
	for i, step := range steps {
		names[i] = step.Name
	}
	return strings.Join(names, ".")
}

// Covers reports whether -target=target selects the address.
func Covers(target, address string) bool {
	rest, ok := strings.CutPrefix(address, target)
	return ok && (rest == "" || rest[0] == '[' || rest[0] == '.')
}

// Containers lists the targets that cover the instance, widest first. The last is its own address.
func (a Instance) Containers() []string {
	var targets []string
	steps, _ := Split(a.Module) // the root has no steps
	path := ""
	for i := 1; i < len(steps); i += 2 {
		path = Join(path, "module."+steps[i].Name)
		targets = append(targets, path)
		if steps[i].Key != "" {
			path += string(steps[i].Key)
			targets = append(targets, path)
		}
	}
	targets = append(targets, a.Resource())
	if a.Key != "" {
		targets = append(targets, a.String())
	}
	return targets
}

// Compare orders addresses as text, except that [2] comes before [10].
func Compare(a, b string) int {
	i := 0
	for i < len(a) && i < len(b) && a[i] == b[i] {
		i++
	}
	start := i
	for start > 0 && isDigit(a[start-1]) {
		start--
	}
	if start > 0 && a[start-1] == '[' {
		if c := cmp.Compare(digits(a[start:]), digits(b[start:])); c != 0 {
			return c
		}
	}
	return strings.Compare(a[i:], b[i:])
}

func digits(s string) int {
	n := 0
	for n < len(s) && isDigit(s[n]) {
		n++
	}
	return n
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// Meet finds the innermost module that holds two addresses without keys, and names what leads to each from there.
func Meet(a, b string) (module, toA, toB string) {
	for {
		toA, toB = Outermost(a), Outermost(b)
		if toA != toB || toA == a {
			return module, toA, toB
		}
		module, a, b = Join(module, toA), a[len(toA)+1:], strings.TrimPrefix(b, toB+".")
	}
}

// Outermost is the module call that an address without keys starts with, or else all of it.
func Outermost(address string) string {
	if steps := strings.SplitN(address, ".", 3); len(steps) == 3 && steps[0] == "module" {
		return steps[0] + "." + steps[1]
	}
	return address
}
