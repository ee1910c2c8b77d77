package rules

// File is one rules file. Every section is optional.
type File struct {
	// Version is the format's version: 1, or absent.
	Version int `yaml:"version"`

	Providers []Provider `yaml:"providers"`
	// NeverHeld types have no remote object: they neither hold nor are held, unless a rule names them.
	NeverHeld Globs `yaml:"never_held"`
	// Text names attributes, at any depth, that only mention ids. A hold's path outranks it.
	Text Globs `yaml:"text"`
	// Documents names attributes that are text when their value is a JSON object.
	Documents Globs `yaml:"documents"`

	// Identities is what a holder stores where a rule has no `by`, and where there is no rule.
	Identities Paths `yaml:"identities"`
	// Identifiers names further attributes by which an object is known, less NotIdentifiers.
	Identifiers    Globs `yaml:"identifiers"`
	NotIdentifiers Globs `yaml:"not_identifiers"`
	// Names names the identifiers that a user chooses, and that are often unique.
	Names Globs `yaml:"names"`
	// Scopes names attributes that say where an object lives.
	Scopes Globs `yaml:"scopes"`
	// Ranges names attributes with an object's own address range.
	Ranges Globs `yaml:"ranges"`
	// Inbound lists the directions of a firewall rule that mean inbound.
	Inbound   Globs      `yaml:"inbound"`
	Protocols []Protocol `yaml:"protocols"`

	Kinds       []Kind        `yaml:"kinds"`
	DeleteFlags []DeleteFlag  `yaml:"delete_flags"`
	Logins      []Login       `yaml:"logins"`
	Holds       []Hold        `yaml:"holds"`
	Indirect    []Indirect    `yaml:"indirect"`
	Unique      []Unique      `yaml:"unique"`
	Slow        []Slow        `yaml:"slow"`
	Inline      []Inline      `yaml:"inline"`
	Permissions []Permissions `yaml:"permissions"`
	Travel      []Travel      `yaml:"travel"`
	WrongValues []WrongValue  `yaml:"wrong_values"`
	Outside     []Outside     `yaml:"outside"`
	Lookups     []Lookup      `yaml:"lookups"`
	StandIns    []StandIn     `yaml:"stand_ins"`
	Passing     []Passing     `yaml:"passing_errors"`
	Silence     []Silence     `yaml:"silence"`
	Versioned   []Versioned   `yaml:"versioned"`

	// WithoutBuiltin lists providers, by the prefix of their types, whose built-in rules and facts are off.
	WithoutBuiltin Globs `yaml:"without_builtin"`
}

// Globs is one name or a list of names, where * stands for any run of characters.
type Globs []string

// Path is a dotted attribute path. Lists need no step, and [] is ignored. A * in a
// step stands for any characters, and a ** step for any number of steps. A path
// covers every value beneath it.
type Path string

// Paths is one path or a list of paths.
type Paths []Path

// Provider says how the values of one provider's types compare.
type Provider struct {
	Types Globs `yaml:"types"`
	// Scope lists attributes that must agree, where both objects have them, for a bare name to match.
	Scope      Paths `yaml:"scope"`
	IgnoreCase bool  `yaml:"ignore_case"`
	// Ignore lists characters that are left out of both values.
	Ignore string `yaml:"ignore"`
	// CompareFrom cuts off what comes before this text in a value, and any ?query after it.
	CompareFrom string `yaml:"compare_from"`
	// PlaceFrom is the attribute that tells where an object lives. PlacePattern reads it: a regular
	// expression with the groups account, which is decisive, and region.
	PlaceFrom    Path   `yaml:"place_from"`
	PlacePattern string `yaml:"place_pattern"`
	Source       string `yaml:"source"`
}

// Effect is what the cloud does when a rule's case comes up.
type Effect string

// The effects of a Hold (Hard by default), of a DeleteFlag, and of a Unique (Refused by default).
const (
	Hard     Effect = "hard"     // the delete is refused
	Soft     Effect = "soft"     // the delete succeeds, and the reference dangles
	Detached Effect = "detached" // the provider detaches first
	Kept     Effect = "kept"     // the object only leaves the state
	Refused  Effect = "refused"  // the second create is refused
	Silent   Effect = "silent"   // the second create succeeds, and the old delete removes both
	None     Effect = "none"     // nothing: this switches off a built-in rule or a guess
)

// Confidence is how well a hold is backed. Only a Confirmed hold can block a plan.
type Confidence string

// The levels of confidence. Confirmed is the default.
const (
	Confirmed Confidence = "confirmed"
	// Inferred follows from a confirmed rule. It is staged where that is possible, and warns where not.
	Inferred Confidence = "inferred"
	// Unconfirmed counts as much as a link that no rule describes.
	Unconfirmed Confidence = "unconfirmed"
)

// Hold says that each of Holders refers to each of Held through each of Paths.
type Hold struct {
	ID   string `yaml:"id"`
	Held Globs  `yaml:"held"`
	// By lists the held object's attributes that a holder stores. The default is File.Identities.
	By Paths `yaml:"by"`
	// Holders is any type by default.
	Holders Globs `yaml:"holders"`
	// Paths is ** by default, for any attribute that is not text.
	Paths Paths `yaml:"paths"`
	// Twins says that Paths show one attachment, so that letting go on one is enough.
	// The path that stores ids comes first.
	Twins      bool       `yaml:"twins"`
	Effect     Effect     `yaml:"effect"`
	Confidence Confidence `yaml:"confidence"`
	// Unless is an attribute of the held object that, when true, makes the effect Detached.
	// "a|b" takes either.
	Unless Path `yaml:"unless"`
	// Error is the code of the cloud's refusal.
	Error string `yaml:"error"`
	// Note is a sentence for the finding: what happens instead, or what else to know.
	Note   string `yaml:"note"`
	Source string `yaml:"source"`
	// Builtin says that the rule comes with tfunwind, and not from a user's file.
	Builtin bool `yaml:"-"`
}

// Chain leads from an object to values: a path, then any number of
// "> TYPE.PATH > PATH" hops, as in "subnet_id > aws_subnet.id > vpc_id".
type Chain string

// Pair is a chain from each side of an indirect hold.
type Pair struct {
	Holder Chain `yaml:"holder"`
	Held   Chain `yaml:"held"`
}

// Indirect is a hold with no linking attribute.
type Indirect struct {
	ID      string `yaml:"id"`
	Held    Globs  `yaml:"held"`
	Holders Globs  `yaml:"holders"`
	// When lists values that the holder must have; * is any value that is not empty.
	When map[Path]string `yaml:"when"`
	// HeldWhen is the same for the held object.
	HeldWhen map[Path]string `yaml:"held_when"`
	// Equal lists pairs that must share a value. At least one is needed.
	Equal []Pair `yaml:"equal"`
	// Inside lists pairs where the holder's address or range lies in the held's range.
	Inside []Pair `yaml:"inside"`
	// Survivors says that a holder which stays is a problem too, not only one deleted too late.
	Survivors bool `yaml:"survivors"`
	// Staged makes the order an error that stages enforce, not a warning.
	Staged bool   `yaml:"staged"`
	Error  string `yaml:"error"`
	Note   string `yaml:"note"`
	Source string `yaml:"source"`
}

// Unique says that two live objects of Types cannot share an identity. The types
// of one rule share a name space, but a type matched by * competes only with itself.
// A rule that names a type outranks one that matches it by *.
type Unique struct {
	ID    string `yaml:"id"`
	Types Globs  `yaml:"types"`
	// Key lists the parts of the name, which all must be known and not empty. A part
	// that is a list claims each of its values; "a|b" takes the values of both paths.
	Key Paths `yaml:"key"`
	// Within lists further attributes that must agree, and may be empty.
	Within Paths `yaml:"within"`
	// WithinID adds to Within each attribute whose value is a part of the old object's id.
	WithinID bool `yaml:"within_id"`
	// Overlap is an address range that must overlap too.
	Overlap Path `yaml:"overlap"`
	// AloneIf makes the rule one about an object with these values and any other, as a CNAME shares its name with no record.
	AloneIf map[Path]string `yaml:"alone_if"`
	// Fold ignores case and a final dot.
	Fold bool `yaml:"fold"`
	// Worldwide names compete across regions, accounts and provider configurations.
	Worldwide bool `yaml:"worldwide"`
	// Prefix is the attribute that makes the provider choose a fresh name.
	Prefix Path `yaml:"prefix"`
	// PrefixMax is the length of the longest valid prefix; 0 is no limit.
	PrefixMax int `yaml:"prefix_max"`
	// PrefixStrip is an ending that the provider adds to a prefix itself, as ".fifo".
	PrefixStrip string `yaml:"prefix_strip"`
	// Reserved completes "the name stays taken …", as in "for up to 30 days after the delete".
	Reserved string `yaml:"reserved"`
	// ReservedUnless lists values of the old object with which its name is free at once.
	ReservedUnless map[Path]string `yaml:"reserved_unless"`
	Effect         Effect          `yaml:"effect"`
	// SilentIf is an attribute of the new object that, when true, makes the effect Silent.
	SilentIf Path   `yaml:"silent_if"`
	Error    string `yaml:"error"`
	Note     string `yaml:"note"`
	Source   string `yaml:"source"`
}

// Passing lists texts of errors that go away by themselves.
type Passing struct {
	InUse      []string `yaml:"in_use"`
	NotVisible []string `yaml:"not_visible"`
	Source     string   `yaml:"source"`
}

// Silence drops one finding for the objects that Address covers, as a -target would.
type Silence struct {
	Finding string `yaml:"finding"`
	Address string `yaml:"address"`
	Reason  string `yaml:"reason"`
	// Origin is where the entry stands, as file:line.
	Origin string `yaml:"-"`
}

// Versioned excuses names from the schema check, since only some versions of a provider have them.
type Versioned struct {
	// Names lists each as TYPE, or as TYPE.PATH with the path spelled as in the rule.
	Names Globs `yaml:"names"`
	// Versions says which versions have them.
	Versions string `yaml:"versions"`
	Source   string `yaml:"source"`
}
