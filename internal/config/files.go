package config

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfunwind/tfunwind/internal/addr"
	"github.com/tfunwind/tfunwind/internal/rawjson"
)

// Source is what is at hand of a configuration's text. The zero Source is none.
type Source struct {
	// Files and Manifest, its modules.json, come from a saved plan. They add to what is known.
	Files    []File
	Manifest rawjson.Value
	// Dir is the root module's directory, which is read if there are no Files. It may have
	// changed since the plan was made, so it gives positions and nothing else.
	Dir string
	// OpenTofu is set where .tofu files in Dir count.
	OpenTofu bool
	// Encrypted says that the saved plan is encrypted, and so shows no Files.
	Encrypted bool
}

// File is one configuration file, as one module call reads it.
type File struct {
	// Module is the call's address without keys, or "" for the root.
	Module, Name string
	Data         []byte
}

// IsJSON reports whether the file is in JSON syntax.
func (f File) IsJSON() bool { return strings.HasSuffix(f.Name, ".json") }

// stem is the name without its extensions.
func (f File) stem() string {
	name := strings.TrimSuffix(f.Name, ".json")
	return strings.TrimSuffix(name, path.Ext(name))
}

// Overrides reports whether the file's blocks are merged into those of the other files.
func (f File) Overrides() bool { return strings.HasSuffix("_"+f.stem(), "_override") }

// Module is one module call, or the root.
type Module struct {
	// Address has no keys, and is "" for the root.
	Address string
	Parent  *Module
	// Source is the call's source argument.
	Source string
	// Downloaded is set if `init` fetches the module or one around it, so that an edit there would be lost.
	Downloaded bool
}

// Module returns the module call at an address, with or without keys, or nil.
func (c *Config) Module(address string) *Module { return c.modules[addr.Static(address)] }

// ModuleOf returns the module whose files declare a block or a module call, or nil if it is not configured.
func (c *Config) ModuleOf(name string) *Module {
	if symbol := c.byName[name]; symbol != nil {
		return c.modules[symbol.module]
	}
	return nil
}

// Folder is where a module's files lie, which is the same for calls that share them. It is the module's address if that is not known.
func (c *Config) Folder(m *Module) string { return cmp.Or(c.text().folders[m.Address], m.Address) }

func (c *Config) addCall(address string, parent *Module, source string) {
	// The manifest has the value of a source that is written as an expression.
	source = cmp.Or(c.installed[address].source, source)
	local := source == "" || slices.ContainsFunc([]string{"./", "../", `.\`, `..\`}, func(p string) bool { return strings.HasPrefix(source, p) })
	c.modules[address] = &Module{Address: address, Parent: parent, Source: source, Downloaded: parent.Downloaded || !local}
}

// installation is one entry of modules.json.
type installation struct{ source, dir string }

func readManifest(manifest rawjson.Value) map[string]installation {
	if manifest.IsObject() { // a saved plan has the bare list
		manifest = manifest.Get("Modules")
	}
	installed := map[string]installation{}
	for _, entry := range manifest.Members() {
		installed[ModuleOfKey(entry.Get("Key").Text())] = installation{entry.Get("Source").Text(), entry.Get("Dir").Text()}
	}
	return installed
}

// ModuleOfKey turns the engine's key for a module call, "a.b", into "module.a.module.b".
func ModuleOfKey(key string) string {
	if key == "" {
		return ""
	}
	return "module." + strings.ReplaceAll(key, ".", ".module.")
}

// Path is where a file lies, relative to the root module and with slashes.
func (c *Config) Path(f File) string { return path.Join(c.text().folders[f.Module], f.Name) }

// folders finds each module's folder. A module that is not installed has none.
func (c *Config) folders(installed map[string]installation) map[string]string {
	folders := map[string]string{"": "."}
	var find func(m *Module) (string, bool)
	find = func(m *Module) (string, bool) {
		if m.Parent == nil {
			return ".", true
		}
		folder := installed[m.Address].dir
		if parent, found := find(m.Parent); found && !m.Downloaded && m.Source != "" {
			folder = parent + "/" + m.Source
		}
		return path.Clean(strings.ReplaceAll(folder, `\`, "/")), folder != ""
	}
	for address, m := range c.modules {
		if folder, found := find(m); found {
			folders[address] = folder
		}
	}
	return folders
}

// manifestIn reads the list of modules that `init` left in a directory.
func manifestIn(dir string) rawjson.Value {
	manifest, _ := os.ReadFile(filepath.Join(Under(dir, cmp.Or(os.Getenv("TF_DATA_DIR"), ".terraform")), "modules", "modules.json")) // local modules need none
	return rawjson.Of(manifest)
}

// Under resolves a path against the root module's directory.
func Under(dir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, filepath.FromSlash(name))
}

// ReadFolder returns the configuration files that an engine would read in one folder, by name.
func ReadFolder(folder string, openTofu bool) ([]File, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var files []File
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() || strings.HasPrefix(name, ".") {
			continue
		}
		stem := File{Name: name}.stem()
		switch extension := name[len(stem):]; extension {
		case ".tofu", ".tofu.json":
			if !openTofu {
				continue
			}
		case ".tf", ".tf.json":
			twin := stem + strings.Replace(extension, "tf", "tofu", 1)
			if _, err := os.Stat(filepath.Join(folder, twin)); err == nil && openTofu {
				continue
			}
		default:
			continue
		}
		data, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			return nil, err
		}
		files = append(files, File{Name: name, Data: data})
	}
	return files, nil
}
