// Package planread turns bytes into plans and states.
package planread

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

const export = "export the plan with `terraform show -json plan.tfplan`"

// Context is what is known of a plan beside its JSON. The zero Context is nothing.
type Context struct {
	// State is the raw state that was planned.
	State  *plan.State
	Source config.Source
	// Workspace is the one that the plan was made in.
	Workspace string
	// Narrowed says that the plan was made with -target or -exclude, which its JSON may not show.
	Narrowed bool

	// stack names another stack's file, which may also be a state.
	stack string
}

// ReadJSON reads plan JSON alone.
func ReadJSON(r io.Reader) (*plan.Plan, error) { return Read(r, Context{}) }

// ReadStack is ReadJSON, but also takes state JSON or a raw state file. It labels each object with the name.
func ReadStack(name string, r io.Reader) (*plan.Plan, error) { return Read(r, Context{stack: name}) }

// Read reads plan JSON. It passes over log lines before and after it, and over repeats of the same plan.
func Read(r io.Reader, beside Context) (*plan.Plan, error) {
	in := newInput(r)
	var found *plan.Plan
	other := kindNone
	for {
		doc, err := in.nextDocument()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		kind := doc.kind()
		if kind != kindPlan && (kind != kindState || beside.stack == "") {
			other = max(other, kind)
			continue
		}
		p, err := doc.finish(beside)
		if err != nil {
			return nil, err
		}
		if found != nil && !samePlan(found, p) {
			return nil, errors.New("the input holds two different plans; give each its own file")
		}
		found = p
	}
	if found == nil {
		return nil, whyNoPlan(other, in)
	}
	return found, nil
}

func samePlan(a, b *plan.Plan) bool {
	return a.Config.Differs(b.Config) == "" && slices.EqualFunc(a.Objects, b.Objects, func(x, y *plan.Object) bool {
		return x.Name() == y.Name() && x.Change == y.Change && x.Previous == y.Previous &&
			slices.Equal(x.DependsOn, y.DependsOn) && rawjson.Equal(x.Before, y.Before) && rawjson.Equal(x.After, y.After)
	})
}

func whyNoPlan(best kind, in *input) error {
	says := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return bytes.Contains(in.text, []byte(phrase)) })
	}
	cause := "the input holds no plan JSON"
	switch {
	case best == kindState:
		return errors.New("this is a state, not a plan; run `terraform plan -out=plan.tfplan`, then `terraform show -json plan.tfplan`")
	case best == kindReport:
		return errors.New("this is a report that tfunwind wrote, not a plan; give the plan that it was made from")
	case best == kindApproval:
		return errors.New("this is an approval that tfunwind wrote, not a plan; give the plan that it was made from")
	case best == kindLog:
		return errors.New("this is the log stream of `plan -json`, which has no values; add -out=plan.tfplan, then " + export)
	case best == kindEncrypted:
		return errors.New("this file is encrypted; decrypt it with `tofu show -json FILE`")
	case best == kindFragment:
		cause = "the JSON has parts of a plan but no format_version, so it was filtered or is in another format"
	case bytes.HasPrefix(in.text, []byte(zipMagic)):
		cause = "this is a zip file, perhaps a saved plan, which must be given by its file name"
	case bytes.HasPrefix(in.text, []byte("\x1f\x8b")):
		return errors.New("the input is compressed; unpack it first, as in `gunzip -c FILE | tfunwind order -`")
	case in.cutOff:
		cause = "the JSON is cut off before its end"
	case says(`"format_version":`, `"address":`):
		cause = "the plan has lost its beginning, or each of its lines has a log prefix"
	case says(`\"format_version\"`):
		cause = "the plan is quoted inside a JSON string, as JSON logs write it"
	case says("will perform the following actions", "No changes.", " to add, ", "Refreshing state..."):
		cause = "this is the plan as text for people, which leaves values out"
	case says("\x00f\x00o\x00r\x00m"):
		cause = "the input is UTF-16 with no byte order mark, or UTF-32, and must be saved as UTF-8"
	case says("Error:"):
		cause = "the input is an error message, so the command that made it failed"
	case best == kindNone && len(bytes.TrimSpace(in.text)) == 0:
		cause = "the input is empty, so the command that made it may have failed"
	}
	return fmt.Errorf("%s; %s", cause, export)
}
