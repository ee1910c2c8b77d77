package planread

import (
	"archive/zip"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/plan"
)

// SavedHead is how many bytes of a file IsSaved needs.
const SavedHead = 4096

// IsSaved reports whether a file that starts like this needs the engine's `show -json`:
// a zip, a plan that OpenTofu encrypted, or the bookmark of a remote run.
func IsSaved(head []byte) bool {
	text := string(head)
	return strings.HasPrefix(text, zipMagic) || strings.HasPrefix(text, "{") && !strings.Contains(text, `"format_version"`) &&
		(strings.Contains(text, `"encrypted_data":`) || strings.Contains(text, `"remote_plan_format":`))
}

// AddSaved adds what a saved plan has and its JSON lacks: the raw state and the source.
// It returns zip.ErrFormat, and adds nothing, if the file is encrypted or remote.
func AddSaved(p *plan.Plan, file string) error {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return err
	}
	defer func() { _ = archive.Close() }()
	var state *plan.State
	var sources []config.File
	var previous *plan.State
	for _, entry := range archive.File {
		folder, name := path.Split(entry.Name)
		key, isSource := strings.CutPrefix(strings.TrimSuffix(folder, "/"), "tfconfig/m-")
		if !isSource && entry.Name != "tfstate" && entry.Name != "tfstate-prev" {
			continue
		}
		data, err := unzip(entry)
		switch {
		case err != nil:
		case isSource:
			sources = append(sources, config.File{Module: moduleOfKey(key), Name: name, Data: data})
		case entry.Name == "tfstate":
			state, err = ParseState(data)
		default:
			previous, err = ParseState(data)
		}
		if err != nil {
			return fmt.Errorf("%s in the saved plan: %w", entry.Name, err)
		}
	}
	if state != nil {
		p.AddState(state)
	}
	if previous != nil && p.Lineage == "" {
		p.Lineage, p.Serial = previous.Lineage, previous.Serial
	}
	p.Config.AddSources(sources)
	return nil
}

func unzip(entry *zip.File) ([]byte, error) {
	if entry.UncompressedSize64 > MaxBytes {
		return nil, ErrTooLarge
	}
	r, err := entry.Open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = r.Close() }()
	return io.ReadAll(r)
}

// moduleOfKey turns "a.b" into "module.a.module.b".
func moduleOfKey(key string) string {
	if key == "" {
		return ""
	}
	return "module." + strings.ReplaceAll(key, ".", ".module.")
}
