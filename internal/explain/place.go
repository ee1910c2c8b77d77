package explain

import (
	"fmt"
	"slices"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/diag"
	"github.com/tfunwind/tfunwind/internal/words"
)

// place says where a fix is to be carried out, as sentences that follow it.
func place(fix diag.Fix) string {
	p := fix.Place
	if p == nil {
		return ""
	}
	origins := words.Some(len(p.Origins), func(i int) string { return origin(p.Origins[i]) })
	if p.Downloaded == "" {
		return fmt.Sprintf(" The %s of %s comes from %s.", p.Attribute, p.Block, origins)
	}
	const ownCopy = "another version of the module, or a copy of your own"
	lies := fmt.Sprintf(" %s lies in %s, which is downloaded, so an edit there would be lost.", p.Block, p.Downloaded)
	switch {
	case p.Attribute == "" && fix.Kind == diag.ChangeModule:
		return lies + " Look for an input of the module that does this, or use " + ownCopy + "."
	case p.Attribute == "":
		return lies
	case len(p.Origins) > 0:
		return fmt.Sprintf("%s Its %s comes from %s.", lies, p.Attribute, origins)
	case p.Traced:
		return fmt.Sprintf("%s No input sets its %s, so this takes %s.", lies, p.Attribute, ownCopy)
	}
	return fmt.Sprintf("%s Change the input that sets its %s; given the saved plan or --chdir, tfunwind names it.", lies, p.Attribute)
}

func origin(o config.Origin) string {
	at := fmt.Sprintf(" (%s:%d)", o.Range.File, o.Range.Line)
	switch o.Kind {
	case config.ByDefault:
		return fmt.Sprintf("the input %s, which %s leaves at its default%s", o.Name, o.Owner, at)
	case config.ByArgument:
		return fmt.Sprintf("the argument %s of %s%s", o.Name, o.Owner, at)
	}
	return o.Name + at
}

// otherBlocks words the edits of an ordering fix that its text to paste, which is for the first block, leaves out.
func otherBlocks(fix diag.Fix) string {
	if !slices.Contains([]diag.FixKind{diag.CreateFirst, diag.PassCreateFirst, diag.UsePrefix, diag.DependOn}, fix.Kind) {
		return ""
	}
	var createdFirst, waits []string
	for _, edit := range fix.Edits {
		switch {
		case edit.Address == fix.Edits[0].Address:
		case edit.Kind == diag.AddToList:
			waits = append(waits, fmt.Sprintf("%s depend on %s", addr.Static(edit.Address), edit.Value))
		default:
			createdFirst = append(createdFirst, addr.Static(edit.Address))
		}
	}
	prose := ""
	if len(createdFirst) > 0 {
		prose += " To keep traffic flowing, set create_before_destroy on " + words.List(createdFirst) + " too."
	}
	if len(waits) > 0 {
		prose += " Also make " + words.List(waits) + "."
	}
	return prose
}
