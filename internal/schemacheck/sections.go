package schemacheck

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/rules"
)

// file says which paths of each section belong to which of its types.
func (c *checker) file(f *rules.File) {
	c.section = "providers"
	for _, r := range f.Providers {
		c.check(r.Types, with(r.Scope, r.PlaceFrom)...)
	}
	c.section = "kinds"
	for _, r := range f.Kinds {
		c.check(slices.Concat(r.Types, r.Except))
	}
	c.section = "delete_flags"
	for _, r := range f.DeleteFlags {
		c.check(r.Types, tested(r.When)...)
	}
	c.section = "logins"
	for _, r := range f.Logins {
		c.check(r.Targets, r.By...)
		c.check(r.Types, r.Link)
	}
	c.section = "holds"
	for _, r := range f.Holds {
		c.check(r.Held, with(r.By, r.Unless)...)
		c.check(r.Holders, r.Paths...)
	}
	c.section = "indirect"
	for _, r := range f.Indirect {
		c.check(r.Holders, tested(r.When)...)
		c.check(r.Held, tested(r.HeldWhen)...)
		for _, pair := range slices.Concat(r.Equal, r.Inside) {
			c.chain(r.Holders, pair.Holder)
			c.chain(r.Held, pair.Held)
		}
	}
	c.section = "unique"
	for _, r := range f.Unique {
		c.check(r.Types, with(slices.Concat(r.Key, r.Within, tested(r.ReservedUnless), tested(r.AloneIf)), r.Overlap, r.Prefix, r.SilentIf)...)
	}
	c.section = "slow"
	for _, r := range f.Slow {
		c.check(r.Held)
		c.check(r.Holders, tested(r.When)...)
	}
	c.section = "inline"
	for _, r := range f.Inline {
		c.check(r.Parents, with(slices.Concat(r.By, r.Same), r.Attribute)...)
		c.check(r.Children, with(slices.Concat(tested(r.When), r.Same), r.Link)...)
	}
	c.section = "permissions"
	for _, r := range f.Permissions {
		c.permissions(r)
	}
	c.section = "travel"
	for _, r := range f.Travel {
		c.check(r.Groups, r.By...)
		c.check(r.Rules, r.Paths...)
	}
	c.section = "wrong_values"
	for _, r := range f.WrongValues {
		c.wrongValue(r)
	}
	c.section = "lookups"
	for _, r := range f.Lookups {
		c.lookup(r)
	}
	c.section = "stand_ins"
	for _, r := range f.StandIns {
		c.check(r.Types, r.Name)
	}
	c.section = "outside"
	for _, r := range f.Outside {
		c.check(r.Types)
		for _, attribute := range []rules.Path{"id", "arn", "name"} {
			if strings.Contains(r.Lookup, "{"+string(attribute)+"}") {
				c.check(r.Types, attribute)
			}
		}
	}
}

func (c *checker) chain(types rules.Globs, chain rules.Chain) {
	first, hops, _ := chain.Hops() // the loader refuses a malformed chain
	c.check(types, first)
	for _, hop := range hops {
		c.check(rules.Globs{hop.Type}, hop.By, hop.Path)
	}
}

func (c *checker) permissions(r rules.Permissions) {
	c.check(r.Types, r.Group)
	c.check(r.Holders, r.TargetIn...)
	fields := with(slices.Concat(r.Peers, r.OutboundPeers, r.Targets), r.DirectionFrom, r.Self, r.Family)
	fields = slices.Concat(fields, slices.Sorted(maps.Keys(r.When)), slices.Sorted(maps.Keys(r.Defaults)))
	for _, field := range with(r.Ports, r.Protocol, r.From, r.To) {
		if field != "" && r.Services != "" {
			field = r.Services + "." + field
		}
		fields = append(fields, field)
	}
	for _, field := range fields {
		if len(r.Blocks) == 0 || field == "" {
			c.check(r.Types, field)
			continue
		}
		for _, block := range r.Blocks {
			c.check(r.Types, block+"."+field)
		}
	}
}

func (c *checker) wrongValue(r rules.WrongValue) {
	c.check(r.Types, r.Path)
	if r.Use != "" { // it stands beside the path's last step
		parent := r.Path[:strings.LastIndex(string(r.Path), ".")+1]
		c.check(r.Types, parent+rules.Path(r.Use))
	}
	for _, reference := range r.Refers {
		typ, attribute, _ := strings.Cut(reference, ".")
		c.check(rules.Globs{typ}, rules.Path(attribute))
	}
}

func with(paths rules.Paths, more ...rules.Path) rules.Paths { return slices.Concat(paths, more) }

func tested(when map[rules.Path]string) rules.Paths { return slices.Sorted(maps.Keys(when)) }
