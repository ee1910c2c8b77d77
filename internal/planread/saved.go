package planread

import (
	"archive/zip"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/tfunwind/tfunwind/internal/config"
	"github.com/tfunwind/tfunwind/internal/plan"
	"github.com/tfunwind/tfunwind/internal/rawjson"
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

// OpenSaved reads what a saved plan has and its JSON lacks: the raw state and the source.
// It returns zip.ErrFormat if the file is encrypted or remote.
func OpenSaved(file string) (Context, error) {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return Context{}, err
	}
	defer func() { _ = archive.Close() }()
	var saved Context
	var previous *plan.State
	for _, entry := range archive.File {
		folder, name := path.Split(entry.Name)
		key, isSource := strings.CutPrefix(strings.TrimSuffix(folder, "/"), "tfconfig/m-")
		if !isSource && !slices.Contains([]string{"tfplan", "tfstate", "tfstate-prev", manifestEntry}, entry.Name) {
			continue
		}
		data, err := unzip(entry)
		switch {
		case err != nil:
		case isSource:
			saved.Source.Files = append(saved.Source.Files, config.File{Module: config.ModuleOfKey(key), Name: name, Data: data})
		case entry.Name == manifestEntry:
			saved.Source.Manifest = rawjson.Of(data)
		case entry.Name == "tfplan":
			saved.Workspace = string(protobufField(protobufField(data, backendField), workspaceField))
		case entry.Name == "tfstate":
			saved.State, err = ParseState(data)
		default:
			previous, err = ParseState(data)
		}
		if err != nil {
			return Context{}, fmt.Errorf("%s in the saved plan: %w", entry.Name, err)
		}
	}
	if saved.State != nil && saved.State.Lineage == "" && previous != nil {
		saved.State.Lineage, saved.State.Serial = previous.Lineage, previous.Serial
	}
	return saved, nil
}

const manifestEntry = "tfconfig/modules.json"

// The numbers of Plan.backend and Backend.workspace in both engines' planfile.proto.
const backendField, workspaceField protowire.Number = 13, 3

// protobufField returns a message's string or message field, or nil.
func protobufField(message []byte, wanted protowire.Number) []byte {
	for {
		number, kind, tagSize := protowire.ConsumeTag(message)
		if tagSize < 0 {
			return nil
		}
		if message = message[tagSize:]; number == wanted && kind == protowire.BytesType {
			value, _ := protowire.ConsumeBytes(message)
			return value
		}
		size := protowire.ConsumeFieldValue(number, kind, message)
		if size < 0 {
			return nil
		}
		message = message[size:]
	}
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
