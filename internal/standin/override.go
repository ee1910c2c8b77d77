package standin

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/apply"
	"github.com/tfunwind/tfunwind/internal/approval"
	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/engine"
	"github.com/tfunwind/tfunwind/internal/overlay"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// overridden is an engine whose plans see the stand-ins' names. A saved plan carries its configuration, so nothing else needs the files.
type overridden struct {
	apply.Engine
	dir   string
	files overlay.Files
}

func (o overridden) Plan(ctx context.Context, flags engine.Flags, file string, stdout, stderr io.Writer) (p *plan.Plan, err error) {
	err = overlay.With(ctx, o.dir, o.files, func() (err error) {
		p, err = o.Engine.Plan(ctx, flags, file, stdout, stderr)
		return err
	})
	return p, err
}

// source reads the configuration as it lies in a directory.
type source struct {
	dir      string
	openTofu bool
}

// block is a resource block in one folder, which several module calls may share.
type block struct{ folder, typ, name string }

func (s source) blockOf(at addr.Instance) (b block, installed bool) {
	folder, installed := config.InstalledFolder(s.dir, addr.Static(at.Module))
	return block{folder, at.Type, at.Name}, installed
}

// files are the user's own files in a block's folder.
func (s source) files(b block) ([]config.File, error) {
	files, err := config.ReadFolder(config.Under(s.dir, b.folder), s.openTofu)
	return slices.DeleteFunc(files, func(f config.File) bool { return f.Name == overlay.OverrideName }), err
}

// override spells the override files that give the stand-ins their names. The same source gives the same bytes.
func (s source) override(standIns []approval.StandIn) (overlay.Files, error) {
	files := overlay.Files{Name: overlay.OverrideName, ByFolder: map[string][]byte{}}
	var blocks []block
	byBlock := map[block][]approval.StandIn{}
	for _, standIn := range standIns {
		at, _ := addr.Parse(standIn.Address) // from a plan, or from a token that was validated
		b, installed := s.blockOf(at)
		if !installed {
			return files, fmt.Errorf("the module of %s is not installed here; run `init` first", standIn.Address)
		}
		if byBlock[b] == nil {
			blocks = append(blocks, b)
		}
		byBlock[b] = append(byBlock[b], standIn)
	}
	for _, b := range blocks {
		own, err := s.files(b)
		if err != nil {
			return files, err
		}
		text, err := b.override(own, byBlock[b])
		if err != nil {
			return files, err
		}
		files.ByFolder[b.folder] = append(files.ByFolder[b.folder], hclwrite.Format([]byte(text))...)
	}
	return files, nil
}

// override wraps the block's own name in conditions, which spare its other instances.
func (b block) override(own []config.File, standIns []approval.StandIn) (string, error) {
	var err error
	written := func(argument string) string {
		text, found := config.WrittenArgument(own, b.typ, b.name, argument)
		if !found {
			err = fmt.Errorf("the files in %s do not set %s of %s.%s", b.folder, argument, b.typ, b.name)
		}
		return text
	}
	attribute := standIns[0].Attribute
	name, choices := written(attribute), ""
	for _, s := range standIns {
		tests := keyTest(s.Address)
		for _, argument := range slices.Sorted(maps.Keys(s.Apart)) {
			tests = append(tests, fmt.Sprintf("try(tostring%s == %s, false)", written(argument), addr.Quote(s.Apart[argument])))
		}
		// Some providers fold a name's case, and another instance may have none.
		condition := fmt.Sprintf("try(lower%s == lower(%s), false)", name, addr.Quote(s.Name))
		if len(tests) > 0 {
			// With &&, a test that is not known yet would make the other instances' names unknown too.
			condition = fmt.Sprintf("(%s ? %s : false)", condition, strings.Join(tests, " && "))
		}
		choices += fmt.Sprintf("%s ? %s :\n", condition, addr.Quote(s.Temporary))
	}
	return fmt.Sprintf("resource %q %q {\n%s = (\n%s%s\n)\n}\n", b.typ, b.name, attribute, choices, name), err
}

// keyTest picks one instance of a block. The calls that share a block all repeat it in the same way.
func keyTest(address string) []string {
	at, _ := addr.Parse(address)
	switch key := string(at.Key); {
	case key == "":
		return nil
	case strings.HasPrefix(key, `["`):
		return []string{"each.key == " + key[1:len(key)-1]}
	default:
		return []string{"count.index == " + key[1:len(key)-1]}
	}
}
