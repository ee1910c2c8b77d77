package rules

import (
	"bytes"
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// builtin has common.yaml, and a file for each provider that is named for the prefix of its types.
// A large provider also has a folder of that name, with a file for each group of services.
//
//go:embed builtin
var builtin embed.FS

// servesMark starts the first line of a service's file. The globs that follow
// it cover the types that the file's rules are mainly about.
const servesMark = "# Types:"

// Builtin gives the built-in rules that can apply to these resource types; nil means all. The providers
// in without are left out. A file is parsed only when it is needed, to keep start-up short.
func Builtin(types []string, without Globs) (*File, error) {
	return readBuiltin(builtin, types, without)
}

func readBuiltin(files fs.FS, types []string, without Globs) (*File, error) {
	providers, err := fs.Glob(files, "builtin/*.yaml")
	if err != nil {
		return nil, err
	}
	// Each file outranks those before it: a provider's outranks common.yaml, and a service's its provider's.
	names := []string{"builtin/common.yaml"}
	for _, name := range providers {
		folder := strings.TrimSuffix(name, ".yaml")
		prefix := path.Base(folder)
		used := types == nil || slices.ContainsFunc(types, func(typ string) bool { return Prefix(typ) == prefix })
		if prefix == "common" || !used || without.Match(prefix) {
			continue
		}
		services, err := fs.Glob(files, folder+"/*.yaml")
		if err != nil {
			return nil, err
		}
		names = append(append(names, name), services...)
	}
	all := &File{WithoutBuiltin: without}
	for _, name := range names {
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		if served := serves(data); types != nil && served != nil && !slices.ContainsFunc(types, served.Match) {
			continue
		}
		f, err := Parse(name, data)
		if err != nil {
			return nil, err
		}
		for i := range f.Holds {
			markBuiltin(&f.Holds[i])
		}
		all.Override(f)
	}
	return all, nil
}

// markBuiltin also keeps a soft or detached hold from counting as confirmed when its source says that
// it is not. A hard hold states its confidence, since that decides whether it can block.
func markBuiltin(h *Hold) {
	h.Builtin = true
	for _, weak := range []Confidence{Inferred, Unconfirmed} {
		if h.Effect != Hard && strings.HasPrefix(h.Source, string(weak)) {
			h.Confidence = weak
		}
	}
}

// serves gives the types that a service's file is for, or nil for any other file.
func serves(data []byte) Globs {
	line, _, _ := bytes.Cut(data, []byte("\n"))
	if globs, ok := strings.CutPrefix(string(line), servesMark); ok {
		return strings.Fields(globs)
	}
	return nil
}
