package config

import (
	"github.com/hashicorp/hcl/v2"

	"github.com/tfunwind/tfunwind/internal/addr"
)

// statementSubjects names the argument that says which object such a block is about.
var statementSubjects = map[string]string{"moved": "from", "import": "to", "removed": "from"}

func (t *sourceText) addStatement(module string, block *hcl.Block) {
	name, ok := statementSubjects[block.Type]
	if !ok {
		return
	}
	subject := target(argument(block.Body, name))
	t.statements[block.Type+" "+addr.Join(module, subject)] = true
	if block.Type == "moved" {
		t.movedFrom[[2]string{module, target(argument(block.Body, "to"))}] = subject
	}
}

// HasStatement reports whether the files have a moved, import or removed block for an address.
func (c *Config) HasStatement(kind, address string) bool {
	return c.text().statements[kind+" "+address]
}

// FirstAddress follows the moved blocks that lead to an address back to where they start.
func (c *Config) FirstAddress(address string) string {
	t := c.text()
	for range t.movedFrom { // no chain is longer, unless it is a cycle
		earlier, moved := t.movedTo(address)
		if !moved {
			break
		}
		address = earlier
	}
	return address
}

// movedTo finds what is moved to an address, by a block in the root or in any module on the way to it.
func (t *sourceText) movedTo(address string) (from string, ok bool) {
	if from, ok = t.movedFrom[[2]string{"", address}]; ok {
		return from, true
	}
	for dot := range len(address) {
		if address[dot] != '.' {
			continue
		}
		if from, ok = t.movedFrom[[2]string{addr.Static(address[:dot]), address[dot+1:]}]; ok {
			return addr.Join(address[:dot], from), true
		}
	}
	return "", false
}
