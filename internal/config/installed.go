package config

import (
	"maps"
	"slices"
)

// InstalledFolder is the folder from which the engine, run in dir, reads a module. It is relative to dir, or absolute.
func InstalledFolder(dir, module string) (folder string, installed bool) {
	if module == "" {
		return ".", true
	}
	folder = readManifest(manifestIn(dir))[module].dir
	return folder, folder != ""
}

// InstalledFolders lists the folder of the root module in dir, and of each module that `init` has installed for it.
func InstalledFolders(dir string) []string {
	folders := map[string]bool{".": true}
	for _, module := range readManifest(manifestIn(dir)) {
		if module.dir != "" {
			folders[module.dir] = true
		}
	}
	return slices.Sorted(maps.Keys(folders))
}
