package engine

import (
	"archive/zip"
	"io/fs"
	"slices"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/planread"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// Rewrites lists the instances whose record the apply of a saved plan writes anew, even with no operation:
// for drift, dependencies or lifecycle settings. It reports false unless targets on those and on the
// operations would do all that the plan does, as where the file is encrypted, or conditions are checked.
func (e *Engine) Rewrites(file string) (addresses []string, complete bool) {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return nil, false
	}
	defer func() { _ = archive.Close() }()
	before, beforeErr := fs.ReadFile(archive, "tfstate-prev")
	after, afterErr := fs.ReadFile(archive, "tfstate")
	if beforeErr != nil || afterErr != nil {
		return nil, false
	}
	for _, check := range rawjson.Of(before).Get("check_results").Members() {
		if check.Get("object_kind").Text() != "var" {
			return nil, false
		}
	}
	stored, refreshed := records(before), records(after)
	for at, record := range refreshed {
		if stored[at] != record {
			addresses = append(addresses, at.String())
		}
		delete(stored, at)
	}
	for at := range stored {
		addresses = append(addresses, at.String())
	}
	slices.SortFunc(addresses, addr.Compare)
	return addresses, true
}

// records has all that a raw state says of each instance, as one text.
func records(state []byte) map[addr.Instance]rawjson.Value {
	all := map[addr.Instance]rawjson.Value{}
	for _, entry := range rawjson.Of(state).Get("resources").Members() {
		resource := entry.Map()
		at := addr.Instance{Module: resource["module"].Text(), Data: resource["mode"].Text() == "data", Type: resource["type"].Text(), Name: resource["name"].Text()}
		for _, instance := range resource["instances"].Members() {
			at.Key = planread.KeyOf(instance.Get("index_key"))
			all[at] += resource["provider"] + instance
		}
	}
	return all
}
