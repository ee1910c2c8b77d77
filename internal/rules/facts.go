package rules

import "github.com/tfunwind/tfunwind/internal/facts"

// KnownLink says that a holder's Path stores the attribute By of an object of the type Held.
// It does not say that the delete is refused.
type KnownLink struct {
	Path Path
	Held string
	By   Path
}

func (f *File) factsApply(typ string) bool { return !f.WithoutBuiltin.Match(Prefix(typ)) }

// KnownLinks lists what the built-in facts say that a type can refer to.
func (f *File) KnownLinks(holderType string) []KnownLink {
	if !f.factsApply(holderType) {
		return nil
	}
	var links []KnownLink
	for _, link := range facts.Links(holderType) {
		links = append(links, KnownLink{Path(link.Path), link.Held, Path(link.By)})
	}
	return links
}

// KnownIdentity lists the attributes that identify an object of the type, by the built-in facts, or nil.
func (f *File) KnownIdentity(typ string) Paths {
	if !f.factsApply(typ) {
		return nil
	}
	var paths Paths
	for _, path := range facts.Identity(typ) {
		paths = append(paths, Path(path))
	}
	return paths
}

// KnownRefusal reports whether the built-in facts say that the type cannot be deleted while
// it is in use. The error's code may be empty.
func (f *File) KnownRefusal(typ string) (errorCode string, refuses bool) {
	if !f.factsApply(typ) {
		return "", false
	}
	return facts.Refusal(typ)
}
