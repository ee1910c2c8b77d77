package rules

// Slow says that Holders let go of Held some time after their operation returns.
type Slow struct {
	ID      string          `yaml:"id"`
	Holders Globs           `yaml:"holders"`
	Held    Globs           `yaml:"held"`
	When    map[Path]string `yaml:"when"`
	// UpdatesOnly says that a holder which is deleted lets go at once.
	UpdatesOnly bool `yaml:"updates_only"`
	// Delay completes "lets go …", as in "up to 35 minutes later".
	Delay  string `yaml:"delay"`
	Note   string `yaml:"note"`
	Source string `yaml:"source"`
}

// Inline says that Attribute of Parents lists what Children also manage. After a refresh
// it mirrors them, and where the configuration sets it the two fight.
type Inline struct {
	ID      string `yaml:"id"`
	Parents Globs  `yaml:"parents"`
	// Attribute is absent where the whole parent claims the list, as an IAM policy does.
	Attribute Path  `yaml:"attribute"`
	Children  Globs `yaml:"children"`
	// Link is the child's attribute that names the parent, and By is what it stores, as in Hold.
	Link Path  `yaml:"link"`
	By   Paths `yaml:"by"`
	// When lists values that the child must have.
	When map[Path]string `yaml:"when"`
	// Same lists attributes in which parent and child must agree.
	Same   Paths  `yaml:"same"`
	Source string `yaml:"source"`
}

// Permissions says how to read what a firewall rule allows, so that rules of
// different types and groupings can be compared.
type Permissions struct {
	ID    string `yaml:"id"`
	Types Globs  `yaml:"types"`
	// Blocks lists a group's inline attributes, each named for its direction. A standalone
	// rule has a fixed Direction. Either may have a DirectionFrom attribute instead.
	Blocks        Paths  `yaml:"blocks"`
	Direction     string `yaml:"direction"`
	DirectionFrom Path   `yaml:"direction_from"`
	// Group is the attribute with the group's id.
	Group    Path  `yaml:"group"`
	Protocol Path  `yaml:"protocol"`
	From     Path  `yaml:"from"`
	To       Path  `yaml:"to"`
	Peers    Paths `yaml:"peers"`
	// Ports lists attributes with ports as "80", "80-90" or "*", in place of From and To.
	Ports Paths `yaml:"ports"`
	// Services is the nested block that has the protocol and the ports, if there is one.
	Services Path `yaml:"services"`
	// OutboundPeers take the place of Peers in a rule that is not inbound.
	OutboundPeers Paths `yaml:"outbound_peers"`
	// Family is the attribute with the version of IP.
	Family Path `yaml:"family"`
	// When lists values without which an entry allows nothing.
	When map[Path]string `yaml:"when"`
	// Defaults has the values that a standalone rule's unset attributes stand for.
	Defaults map[Path]string `yaml:"defaults"`
	// Holders limits the types in a group to which the rules apply. Targets, where
	// a rule has any, limits them to those that have one of its values in TargetIn.
	Holders  Globs `yaml:"holders"`
	Targets  Paths `yaml:"targets"`
	TargetIn Paths `yaml:"target_in"`
	// Duplicates is "" where the cloud refuses them, and this entry is to find them.
	Duplicates Duplicates `yaml:"duplicates"`
	// PeerAfter cuts a peer that is no range down to what follows this text.
	PeerAfter string `yaml:"peer_after"`
	// Self is a flag that makes the group its own peer.
	Self Path `yaml:"self"`
	// Import is the import id, with {group}, {direction}, {protocol}, {from}, {to} and {peers}.
	Import string `yaml:"import"`
	// ImportSelf and ImportAny are the import id's words for the group as its own peer, and for any protocol.
	ImportSelf string `yaml:"import_self"`
	ImportAny  string `yaml:"import_any"`
	// Lookup is a command, with {group}, that finds the import id where it cannot be built.
	Lookup string `yaml:"lookup"`
	Source string `yaml:"source"`
}

// Duplicates says what comes of two firewall rules for the same traffic.
type Duplicates string

// The answers other than the default.
const (
	AllowedDuplicates Duplicates = "allowed"
	// UniqueDuplicates are refused, and a Unique rule finds them.
	UniqueDuplicates Duplicates = "unique"
)

// Travel says that Rules, which name a group through Paths, carry the traffic of its holders.
type Travel struct {
	ID     string `yaml:"id"`
	Groups Globs  `yaml:"groups"`
	Rules  Globs  `yaml:"rules"`
	Paths  Paths  `yaml:"paths"`
	// By is what Paths store, as in Hold.
	By     Paths  `yaml:"by"`
	Source string `yaml:"source"`
}

// WrongValue says that the provider reads Path back in another form, so that the plan never settles.
type WrongValue struct {
	ID    string `yaml:"id"`
	Types Globs  `yaml:"types"`
	Path  Path   `yaml:"path"`
	// A value is wrong if it fits the expression Matches, or does not fit Unless.
	Matches string `yaml:"matches"`
	Unless  string `yaml:"unless"`
	// Refers catches a value that is not yet known by its reference, as TYPE.ATTRIBUTE.
	Refers Globs `yaml:"refers"`
	// Wants and Given complete "takes …, and is given …".
	Wants string `yaml:"wants"`
	Given string `yaml:"given"`
	// Replaces says that every apply replaces the object.
	Replaces bool `yaml:"replaces"`
	// Use is the attribute that takes such values. Without it, Fix says what to do.
	Use    string `yaml:"use"`
	Fix    string `yaml:"fix"`
	Source string `yaml:"source"`
}

// Outside says that Types are often held by objects that are in no state.
type Outside struct {
	ID    string `yaml:"id"`
	Types Globs  `yaml:"types"`
	// Lookup is a command, with {id}, {arn} or {name}, that lists the holders.
	Lookup string `yaml:"lookup"`
	Source string `yaml:"source"`
}
