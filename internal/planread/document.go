package planread

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// kind is what a JSON object turned out to be. A greater kind makes a more useful message.
type kind int

const (
	kindNone kind = iota
	kindOther
	kindLog
	kindEncrypted
	kindReport
	kindApproval
	kindFragment
	kindState
	kindPlan
)

const ephemeralMode = "ephemeral"

// document is one top-level JSON object, read in whatever order its keys come.
type document struct {
	stream
	plan *plan.Plan
	// seen has the top-level keys met so far.
	seen map[string]bool
	// prior has the objects of the prior state, or of a state.
	prior []*stateResource

	format, errored, complete, config, variables rawjson.Value
	outputChanges, storedOutputs                 rawjson.Value
	invocations, deferredInvocations             rawjson.Value
	rawVersion, rawResources                     rawjson.Value
}

func newDocument(decoder *jsontext.Decoder) *document {
	return &document{stream: stream{decoder}, plan: plan.New(), seen: map[string]bool{}}
}

func (d *document) kind() kind {
	saw := func(keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return d.seen[key] })
	}
	planned := saw("resource_changes", "planned_values", "prior_state", "errored")
	switch {
	case saw("format_version") && planned:
		return kindPlan
	case saw("tfunwind_approval"):
		return kindApproval
	case saw("verdict") && saw("operations", "findings"):
		return kindReport
	case saw("format_version") && (saw("values") || len(d.seen) == 1), saw("serial") && saw("resources", "modules"):
		return kindState
	case saw("format_version", "resource_changes", "planned_values", "prior_state", "applyable"):
		return kindFragment
	case saw("encrypted_data"):
		return kindEncrypted
	case saw("@level"):
		return kindLog
	}
	return kindOther
}

func (d *document) decode() error {
	return d.object(func(name string) error {
		d.seen[name] = true
		switch name {
		case "format_version":
			return cmp.Or(d.value(&d.format), d.checkFormat())
		case "resource_changes":
			return d.list(d.resourceChange)
		case "resource_drift":
			return d.list(d.drift)
		case "prior_state":
			return d.only("values", d.stateValues)
		case "values":
			if d.PeekKind() == '{' {
				return d.stateValues()
			}
		case "configuration":
			return d.value(&d.config)
		case "variables":
			return d.value(&d.variables)
		case "output_changes":
			return d.value(&d.outputChanges)
		case "outputs":
			return d.value(&d.storedOutputs)
		case "action_invocations":
			return d.value(&d.invocations)
		case "deferred_action_invocations":
			return d.value(&d.deferredInvocations)
		case "terraform_version":
			return d.text(&d.plan.Version)
		case "errored":
			return d.value(&d.errored)
		case "complete":
			return d.value(&d.complete)
		case "version":
			return d.value(&d.rawVersion)
		case "resources":
			return d.value(&d.rawResources)
		}
		return d.skipLarge()
	})
}

func (d *document) checkFormat() error {
	text, _, _ := strings.Cut(d.format.Text(), ".")
	switch major, err := strconv.ParseUint(text, 10, 32); {
	case err != nil:
		return fmt.Errorf("the format_version is not a version number, so the file was edited or is in another format; %s", export)
	case major > 1:
		return fmt.Errorf("the format_version is %.20q, and this tfunwind reads %s; upgrade tfunwind",
			d.format.Text(), tfjson.PlanFormatVersionConstraints)
	}
	return nil
}

// only reads one member of an object.
func (d *document) only(wanted string, read func() error) error {
	return d.object(func(name string) error {
		if name == wanted {
			return read()
		}
		return d.skip()
	})
}

func (d *document) drift() error {
	var address string
	err := d.only("address", func() error { return d.text(&address) })
	d.plan.Drifted[address] = true
	return err
}

func (d *document) resourceChange() error {
	var read plan.Object
	var actions []string
	var mode string
	err := d.object(func(name string) error {
		switch name {
		case "address":
			return d.text(&read.Address)
		case "mode":
			return d.text(&mode)
		case "provider_name":
			return d.text(&read.Provider.Source)
		case "deposed":
			return d.text(&read.Deposed)
		case "previous_address":
			return d.text(&read.Previous)
		case "action_reason":
			return d.text(&read.Reason)
		case "change":
			return d.change(&read, &actions)
		}
		return d.skip()
	})
	// OpenTofu lists the ephemeral resources that it opens. They are in no state, and hold nothing.
	if err != nil || mode == ephemeralMode {
		return err
	}
	if read.At, err = addr.Parse(read.Address); err != nil {
		return fmt.Errorf("%w; %s", err, export)
	}
	if read.Previous == read.Address {
		read.Previous = ""
	}
	if read.Change, err = changeOf(actions); err != nil {
		return fmt.Errorf("%s %w", read.Address, err)
	}
	if read.Change == plan.NoOp {
		read.After, read.NewIdentity = read.Before, cmp.Or(read.NewIdentity, read.Identity)
	}
	read.Tainted = read.Reason == string(tfjson.ActionReasonReplaceBecauseTainted)
	read.Block, read.Planned = read.At.Block(), true
	return d.plan.Add(&read)
}

func (d *document) change(o *plan.Object, actions *[]string) error {
	return d.object(func(name string) error {
		switch name {
		case "actions":
			return d.texts(actions)
		case "before":
			return d.value(&o.Before)
		case "after":
			if !slices.Contains(*actions, string(plan.NoOp)) {
				return d.value(&o.After)
			}
		case "after_unknown":
			return d.mask(&o.Unknown)
		case "before_sensitive":
			return d.mask(&o.SecretBefore)
		case "after_sensitive":
			return d.mask(&o.SecretAfter)
		case "replace_paths":
			return d.value(&o.ReplacedFor)
		case "importing":
			var importing rawjson.Value
			err := d.value(&importing)
			o.Import = importOf(importing)
			return err
		case "before_identity":
			return d.value(&o.Identity)
		case "after_identity":
			return d.value(&o.NewIdentity)
		}
		return d.skip()
	})
}

func changeOf(actions []string) (plan.Change, error) {
	known := []plan.Change{plan.NoOp, plan.Create, plan.Read, plan.Update, plan.Delete, plan.Forget, plan.DeleteCreate, plan.CreateDelete, plan.ForgetCreate, plan.CreateForget}
	if at := slices.Index(known, plan.Change(strings.Join(actions, ","))); at >= 0 {
		return known[at], nil
	}
	return "", fmt.Errorf("has the unknown action %.40q; upgrade tfunwind or, if the file was edited, %s", actions, export)
}
