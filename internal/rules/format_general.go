package rules

// Naming says whether two live objects can have one name.
type Naming string

// The answers that a Kind can give on names.
const (
	UniqueNames   Naming = "unique"
	RepeatedNames Naming = "repeated"
)

// Kind says what sort of thing some types are, for when no rule covers them.
// For each question, the first kind that matches and answers it counts.
type Kind struct {
	ID     string `yaml:"id"`
	Types  Globs  `yaml:"types"`
	Except Globs  `yaml:"except"`
	// What names the sort for a message, as in "a certificate".
	What string `yaml:"what"`
	// Effect is what a delete does while the object is held: Hard, Soft, or "" for no answer.
	Effect Effect `yaml:"effect"`
	// Observer says that the object only watches or points, and never holds.
	Observer bool   `yaml:"observer"`
	Names    Naming `yaml:"names"`
	// ExclusiveRange says that two such objects in one scope cannot have overlapping address ranges.
	ExclusiveRange bool   `yaml:"exclusive_range"`
	Source         string `yaml:"source"`
}

// DeleteFlag says that an old object whose values fulfil When is not really
// deleted (Kept), or is freed by force (Detached).
type DeleteFlag struct {
	ID     string          `yaml:"id"`
	Types  Globs           `yaml:"types"`
	When   map[Path]string `yaml:"when"`
	Effect Effect          `yaml:"effect"`
	Note   string          `yaml:"note"`
	Source string          `yaml:"source"`
}

// Login says that objects of Types let a provider log in to the one of Targets that they name.
type Login struct {
	ID      string `yaml:"id"`
	Types   Globs  `yaml:"types"`
	Targets Globs  `yaml:"targets"`
	// Link is the attribute that names the target, and By is what it stores, as in Hold.
	Link   Path   `yaml:"link"`
	By     Paths  `yaml:"by"`
	Note   string `yaml:"note"`
	Source string `yaml:"source"`
}

// Protocol is one network protocol, as firewall rules spell it.
type Protocol struct {
	Name string `yaml:"name"`
	// Aliases lists its other spellings, in lower case.
	Aliases Globs `yaml:"aliases"`
	// Ports says that a rule's range of ports counts.
	Ports bool `yaml:"ports"`
	// Any says that it stands for every protocol.
	Any bool `yaml:"any"`
}
